// A worker whose host is short of disk, descriptors or memory.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <system_error>
#include <thread>

#include "absl/strings/str_cat.h"
#include "tests/server/worker/forked_worker.h"
#include "tests/server/worker/rig.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

void RequireCall(int result, const char* name) {
  if (result != 0) throw std::system_error(errno, std::system_category(), name);
}

// Mounts are private to this process from here on.
void EnterOwnMountNamespace() {
  const uid_t user = getuid();
  const gid_t group = getgid();
  RequireCall(unshare(CLONE_NEWNS | (user == 0 ? 0 : CLONE_NEWUSER)),
              "unshare");
  if (user != 0) {
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << absl::StrCat(user, " ", user, " 1");
    std::ofstream("/proc/self/gid_map")
        << absl::StrCat(group, " ", group, " 1");
  }
  RequireCall(mount("", "/", "", MS_REC | MS_PRIVATE, nullptr), "mount");
}

std::string Summarize(const work::Report::Built& built) {
  if (built.succeeded()) return "built;";
  return built.fault().empty() ? "failed: " + built.log() + ";"
                               : "fault: " + built.fault() + ";";
}

Program WithBallast(Program program, size_t mebibytes) {
  program.files["ballast"] = {std::string(mebibytes << 20, 'x')};
  return program;
}

class SmallDisk : public ::testing::Test {
 protected:
  // Does `job` on a worker whose TMPDIR holds 4 MiB in 100 files.
  std::string Do(const std::function<std::string(Rig&)>& job) {
    return ForkedWorker(job,
                        [this] {
                          EnterOwnMountNamespace();
                          RequireCall(
                              mount("tmpfs", disk_.path().c_str(), "tmpfs", 0,
                                    "size=4m,nr_inodes=100"),
                              "mount");
                          setenv("TMPDIR", disk_.path().c_str(), 1);
                        })
        .AwaitResult();
  }

  fs::path Fill() const {
    const fs::path filler = disk_.path() / "filler";
    std::ofstream(filler) << std::string(4 << 20, 'x');
    return filler;
  }

  TemporaryFolder disk_;
};

TEST_F(SmallDisk, OldBuildsMakeRoomForMatchesAndForBuilds) {
  EXPECT_EQ(Do([](Rig& rig) {
              const Program bot =
                  WithBallast(BotThat("log(os.stat('ballast').st_size)"), 1);
              std::string result;
              for (int match = 0; match < 3; ++match) {
                rig.Begin({bot, bot});
                result += rig.Play(0).log();
              }
              return result +
                     Summarize(rig.Build(WithBallast(BuildThat(""), 3)));
            }),
            "1048576\n1048576\n1048576\nbuilt;");
}

TEST_F(SmallDisk, OldBuildsMakeRoomWhenThereAreTooManyFiles) {
  EXPECT_EQ(Do([](Rig& rig) {
              Program bot = BotThat("log('played')");
              for (int i = 0; i < 40; ++i) bot.files[absl::StrCat(i)] = {};
              for (int match = 0; match < 4; ++match) rig.Begin({bot});
              return rig.Play(0).log();
            }),
            "played\n");
}

TEST_F(SmallDisk, AFullOneIsAFaultOfTheBuildUntilThereIsRoom) {
  EXPECT_THAT(Do([this](Rig& rig) {
                const fs::path filler = Fill();
                const std::string full = Summarize(rig.Build(BuildThat("")));
                fs::remove(filler);
                return full + Summarize(rig.Build(BuildThat("")));
              }),
              MatchesRegex("fault: .*No space left on device;built;"));
}

TEST_F(SmallDisk, NoRoomForWhatABuildHasMadeIsAFault) {
  EXPECT_THAT(Do([](Rig& rig) {
                return Summarize(rig.Build(
                    BuildThat("open('bot', 'wb').write(bytes(6 * MIB))")));
              }),
              MatchesRegex("fault: .*No space left on device;"));
}

TEST_F(SmallDisk, AFullOneIsAFaultOfTheMatchWithNoSuspect) {
  EXPECT_THAT(Do([this](Rig& rig) {
                Fill();
                rig.Seat("meanmax", {BotThat("")});
                const work::Report report = rig.Receive();
                return report.has_suspect_seat_id() ? "suspected"
                                                    : report.fault();
              }),
              HasSubstr("No space left on device"));
}

TEST_F(SmallDisk, AnUploadOfTooManyFoldersIsStillToBlame) {
  EXPECT_THAT(Do([](Rig& rig) {
                Program upload;
                upload.recipe.set_run("true");
                for (int i = 0; i < 2'100; ++i) {
                  upload.files[absl::StrCat(i, "/a/b/c/d/e/f/g/h/i")] = {};
                }
                return Summarize(rig.Build(upload));
              }),
              AllOf(StartsWith("failed:"), HasSubstr("the limit of 20000")));
}

TEST(Shortage, OfDescriptorsIsAFaultAtEveryStepOfABuild) {
  ForkedWorker worker([](Rig& rig) {
    // To read the built folder takes a descriptor for each of its levels.
    Program upload;
    upload.recipe.set_build("mkdir -p $(seq -s / 30)");
    upload.recipe.set_run("true");
    rlimit ample;
    getrlimit(RLIMIT_NOFILE, &ample);
    std::string results;
    for (rlim_t most = 4; most < 256 && !results.ends_with("built;"); ++most) {
      const rlimit scarce = {most, ample.rlim_max};
      setrlimit(RLIMIT_NOFILE, &scarce);
      results += Summarize(rig.Build(upload));
    }
    setrlimit(RLIMIT_NOFILE, &ample);
    return results;
  });
  EXPECT_THAT(worker.AwaitResult(), MatchesRegex("(fault: [^;]*;)+built;"));
}

TEST(Shortage, OfMemoryThatKillsAPartOfABuildIsAFault) {
  const TemporaryFolder folder;
  const std::string counts = folder.Write("vmstat", "oom_kill 999999999\n");
  ForkedWorker worker(
      [&](Rig& rig) {
        const std::string mark = NewMark();
        // Does what the kernel would: counts a kill, and kills.
        const std::jthread killer([&] {
          const pid_t victim = AwaitProcess(mark, "Name", "thinking");
          mount(counts.c_str(), "/proc/vmstat", "", MS_BIND, nullptr);
          kill(victim, SIGKILL);
        });
        return Summarize(rig.Build(BuildThat(kThink, mark)));
      },
      EnterOwnMountNamespace);
  EXPECT_EQ(worker.AwaitResult(),
            "fault: the worker's host ran out of memory;");
}

}  // namespace
}  // namespace botarena::test
