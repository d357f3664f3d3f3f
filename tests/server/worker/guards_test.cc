// What a bot cannot do, in a match or in its build. Every target is a file or a
// listener that the test has set up.
#include <arpa/inet.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/socket.h>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string>

#include "absl/strings/substitute.h"
#include "sdk/process/descriptor.h"
#include "tests/server/worker/rig.h"
#include "tests/support/spawn.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using server::WorkerHost;
using ::testing::IsEmpty;

enum class Stage { kMatch, kBuild };

class Guard : public ::testing::TestWithParam<Stage> {
 protected:
  Guard() {
    // Only the sandbox, and no permission, keeps a bot out.
    fs::permissions(host_.path(), fs::perms::all);
  }

  std::string Plant(const fs::path& name) const {
    fs::create_directories(host_.path() / name.parent_path());
    const std::string path = host_.Write(name, "planted");
    fs::permissions(path, fs::perms::all);
    return path;
  }

  // What the deed logs in a sandbox, of which no process may outlast the job.
  std::string Inside(const std::string& deed) {
    const std::string mark = NewMark();
    if (worker_host_ == nullptr)
      worker_host_ = Must(WorkerHost::Open(options_));
    Rig rig(*worker_host_);
    if (GetParam() == Stage::kBuild) {
      const work::Report::Built built = rig.Build(BuildThat(deed, mark));
      EXPECT_TRUE(built.succeeded()) << built.log() << built.fault();
      EXPECT_THAT(ProcessesMarked(mark), IsEmpty());
      return built.log();
    }
    rig.Begin({BotThat(deed, mark)});
    const v1::Move move = rig.Play(0);
    EXPECT_FALSE(move.has_resign()) << move.DebugString();
    rig.End();
    EXPECT_THAT(ProcessesMarked(mark), IsEmpty());
    return move.log();
  }

  // What it logs without one, which shows that it can succeed.
  static std::string Outside(const std::string& deed) {
    const std::string script = BuildThat(deed).files["main.py"].content;
    return RunToEnd({{"/usr/bin/python3", "-c", script}}).err;
  }

  TemporaryFolder host_;
  server::WorkerHostOptions options_;
  std::unique_ptr<WorkerHost> worker_host_;
};

TEST_P(Guard, AFileBesideTheDatabaseCannotBeRead) {
  options_.secrets = {Plant("arena.db")};
  const std::string deed =
      absl::Substitute("attempt(open, '$0')", Plant("answers.txt"));
  EXPECT_EQ(Outside(deed), "done\n");
  EXPECT_EQ(Inside(deed), "ENOENT\n");
}

TEST_P(Guard, NorIfTheDatabaseLiesInAFolderThatBotsRead) {
  options_ = {.toolchains = {host_.path()},
              .secrets = {Plant("data/arena.db")}};
  EXPECT_EQ(Inside(absl::Substitute("attempt(open, '$0'); attempt(open, '$1')",
                                    Plant("tool"), Plant("data/answers.txt"))),
            "done\nENOENT\n");
}

TEST_P(Guard, TheServersEnvironmentDescriptorsAndProcessesAreUnseen) {
  setenv("ARENA_PLANTED", "planted", 1);
  const child::Descriptor inheritable(
      open(Plant("open.txt").c_str(), O_RDONLY));
  EXPECT_EQ(Inside(R"py(
log(os.getenv("ARENA_PLANTED"))
log([fd for fd in range(256) if os.path.exists(f"/dev/fd/{fd}")])
log(sorted(int(name) for name in os.listdir("/proc") if name.isdigit()) == [1, os.getpid()])
)py"),
            "None\n[0, 1, 2]\nTrue\n");
  unsetenv("ARENA_PLANTED");
}

TEST_P(Guard, ALoopbackListenerCannotBeReached) {
  const child::Descriptor listener(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address = {.sin_family = AF_INET,
                         .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(listener.get(), generic, size), 0);
  ASSERT_EQ(getsockname(listener.get(), generic, &size), 0);
  ASSERT_EQ(listen(listener.get(), 4), 0);
  const std::string deed = absl::Substitute(
      "import socket; attempt(socket.create_connection, ('127.0.0.1', $0))",
      ntohs(address.sin_port));

  EXPECT_EQ(Inside(deed), "EACCES\n");
  EXPECT_FALSE(AwaitReadable(listener, SteadyNow()));
  EXPECT_EQ(Outside(deed), "done\n");
  EXPECT_TRUE(AwaitReadable(listener, SteadyNow() + kAmpleTime));
}

TEST_P(Guard, OnlyTheScratchFolderAndABuildsOwnCanBeWritten) {
  options_.toolchains = {host_.path()};
  const std::string planted = Plant("tool");
  EXPECT_EQ(
      Inside(absl::Substitute(
          "attempt(open, '$0', 'w'); attempt(open, '$0.new', 'w')", planted)),
      "EROFS\nEROFS\n");
  EXPECT_EQ(Slurp(planted), "planted");
  EXPECT_FALSE(fs::exists(planted + ".new"));

  EXPECT_EQ(Inside(R"py(
mounts = [line.split()[1] for line in open("/proc/mounts")]
log(*sorted(path for path in mounts if os.path.isdir(path) and os.access(path, os.W_OK)))
)py"),
            "/bot /tmp\n");
}

TEST_P(Guard, TheScratchFolderIsNotTheHostsAndDoesNotLast) {
  const std::string path = "/tmp/" + NewMark();
  const std::string deed = absl::Substitute("attempt(open, '$0', 'x')", path);
  EXPECT_EQ(Inside(deed), "done\n");
  EXPECT_FALSE(fs::exists(path));
  EXPECT_EQ(Inside(deed), "done\n");
}

TEST_P(Guard, NoProcessIsLeftBehind) {
  EXPECT_EQ(Inside(R"py(
reader, writer = os.pipe()
if os.fork() == 0:
    if os.fork() == 0:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        attempt(os.setsid)
        attempt(os.setpgid, 0, 0)
        os.closerange(0, 3)
        os.write(writer, b"an orphan lives")
        time.sleep(300)
    os._exit(0)
log(os.read(reader, 99).decode())
)py"),
            "ENOSYS\nENOSYS\nan orphan lives\n");
}

TEST_P(Guard, TheWardenCannotBeStoppedOrRead) {
  EXPECT_EQ(Inside(R"py(
os.kill(os.getppid(), signal.SIGSTOP)
os.kill(os.getppid(), signal.SIGKILL)
attempt(open, f"/proc/{os.getppid()}/mem")
attempt(os.listdir, f"/proc/{os.getppid()}/fd")
)py"),
            "EACCES\nEACCES\n");
}

TEST_P(Guard, TheWaysAroundTheLimitsAreShut) {
  EXPECT_EQ(Inside(R"py(
import socket
cores = os.sched_getaffinity(0)
attempt(os.sched_setaffinity, 0, range(64))
attempt(os.sched_setscheduler, 0, os.SCHED_IDLE, os.sched_param(0))
log(os.sched_getaffinity(0) == cores and os.sched_getscheduler(0) != os.SCHED_IDLE)
attempt(os.kill, os.getpid(), signal.SIGCONT)
attempt(os.memfd_create, "unseen")
ends = socket.socketpair()
attempt(socket.send_fds, ends[0], [b"."], [0])
log(os.geteuid() != 0)
)py"),
            "done\ndone\nTrue\nENOSYS\nENOSYS\nENOSYS\nTrue\n");
}

INSTANTIATE_TEST_SUITE_P(Sandbox, Guard,
                         ::testing::Values(Stage::kMatch, Stage::kBuild),
                         [](const auto& info) {
                           return info.param == Stage::kMatch ? "InAMatch"
                                                              : "InABuild";
                         });

}  // namespace
}  // namespace botarena::test
