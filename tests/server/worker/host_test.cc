// A worker on a host that is unfit, stands still, kills it, or has installed
// it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "sdk/base/cores.h"
#include "tests/server/worker/forked_worker.h"
#include "tests/server/worker/rig.h"
#include "tests/support/spawn.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using server::WorkerHost;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// Sets an environment variable for as long as it lives.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    setenv(name, value.c_str(), 1);
  }
  ~Variable() {
    before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_);
  }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

void AwaitEnd(const std::string& mark) {
  Await("a sandbox to end", [&] { return ProcessesMarked(mark).empty(); });
}

TEST(Host, WithoutBubblewrapTheWorkerSaysWhatToInstall) {
  const TemporaryFolder empty;
  const Variable path("PATH", empty.path());
  EXPECT_THAT(ErrorOf(WorkerHost::Open()), HasSubstr("apt install bubblewrap"));
}

TEST(Host, WithoutNamespacesItQuotesTheErrorAndGivesRemedies) {
  const TemporaryFolder bin;
  fs::permissions(
      bin.Write("bwrap", "#!/bin/sh\necho 'bwrap: no namespace' >&2; exit 1\n"),
      fs::perms::owner_all);
  const Variable path("PATH", bin.path());
  EXPECT_THAT(ErrorOf(WorkerHost::Open()),
              AllOf(HasSubstr("did not start: bwrap: no namespace"),
                    HasSubstr("seccomp=unconfined"), HasSubstr("AppArmor")));
}

TEST(Host, AToolchainMustNotBeTheDatabasesFolder) {
  const TemporaryFolder tools;
  EXPECT_THAT(
      ErrorOf(WorkerHost::Open({.toolchains = {tools.path() / ""},
                                .secrets = {tools.path() / "arena.db"}})),
      HasSubstr("arena.db to a folder of its own"));
}

// As some containers do.
void TakeTheSeccompListener() {
  sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const sock_fprog filter = {1, &allow};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  if (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
              SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter) < 0 &&
      errno != EBUSY) {
    throw std::runtime_error("cannot load a seccomp filter");
  }
}

TEST(Host, WithoutASeccompListenerProcessesStillExit) {
  ForkedWorker worker(
      [](Rig& rig) {
        rig.Begin({BotThat(
            "log(os.system('exit 3') >> 8); attempt(mmap.mmap, -1, MIB)")});
        return rig.Play(0).log();
      },
      TakeTheSeccompListener);
  EXPECT_EQ(worker.AwaitResult(), "3\nENOSYS\n");
}

TEST(Host, ALongStallIsAFaultAndAShortOneIsCredited) {
  for (const Duration stall : {400ms, 1500ms}) {
    const std::string mark = NewMark();
    ForkedWorker worker([&](Rig& rig) {
      rig.Begin({BotThat(kThink, mark)});
      const Instant began = SteadyNow();
      rig.SendFrame(0);
      const work::Report report = rig.Receive();
      if (report.has_fault()) return report.fault();
      const Duration charged(report.answers().answers(0).think_us());
      return std::string(SteadyNow() - began - charged > stall / 4 ? "credited"
                                                                   : "charged");
    });
    const pid_t bot = AwaitProcess(mark, "Name", "thinking");
    const Instant stopped = SteadyNow();
    worker.StandStill(stall);
    // On a busy machine even the short one may have lasted long.
    const bool was_long = SteadyNow() - stopped > 1s;
    kill(bot, SIGUSR1);
    const std::string result = worker.AwaitResult();
    if (stall > 1s || (was_long && result != "credited")) {
      EXPECT_THAT(result, HasSubstr("host stood still"));
    } else {
      EXPECT_EQ(result, "credited");
    }
  }
}

TEST(Host, ABotThatCrowdsItsOwnCoreGetsNeitherFaultNorCredit) {
  const auto worker_host = Must(WorkerHost::Open());
  Rig rig(*worker_host);
  rig.allowance().set_processes(64);
  rig.allowance().set_memory_mb(1024);
  rig.Begin({BotThat("for _ in range(5): os.fork()\nwhile True: pass")});
  EXPECT_EQ(rig.Play(0, 1500ms).resign().outcome(), v1::OUTCOME_TIMEOUT);
}

TEST(Host, ASandboxKilledFromOutsideIsAFaultAndTheWorkerRecovers) {
  const auto worker_host = Must(WorkerHost::Open());
  Rig rig(*worker_host);
  const std::string mark = NewMark();
  rig.Begin({BotThat("", mark)});
  kill(AwaitProcess(mark, "Name", "warden"), SIGKILL);
  AwaitEnd(mark);
  rig.SendFrame(0);
  const work::Report report = rig.Receive();
  EXPECT_EQ(report.fault(), "a sandbox was killed from outside");
  EXPECT_FALSE(report.has_suspect_seat_id());
  rig.End();
  rig.Begin({BotThat("")});
  EXPECT_TRUE(rig.Play(0).has_meanmax());
}

TEST(Host, ASeatIsSuspectedIfItsSandboxIsKilledInItsOwnTurn) {
  const auto worker_host = Must(WorkerHost::Open());
  Rig rig(*worker_host);
  const std::string mark = NewMark();
  rig.Begin({BotThat(""), BotThat(kThink, mark)});
  rig.SendFrame(1);
  AwaitProcess(mark, "Name", "thinking");
  kill(AwaitProcess(mark, "Name", "warden"), SIGKILL);
  const work::Report report = rig.Receive();
  EXPECT_EQ(report.fault(), "a sandbox was killed from outside");
  EXPECT_EQ(report.suspect_seat_id(), 1);
}

TEST(Host, ABuildWhoseSandboxIsKilledIsAFault) {
  const auto worker_host = Must(WorkerHost::Open());
  Rig rig(*worker_host);
  for (const char* victim : {"warden", "bwrap"}) {
    const std::string mark = NewMark();
    const std::jthread killer([&] {
      AwaitProcess(mark, "Name", "thinking");
      kill(AwaitProcess(mark, "Name", victim), SIGKILL);
    });
    EXPECT_EQ(rig.Build(BuildThat(kThink, mark)).fault(),
              "a sandbox was killed from outside");
  }
}

TEST(Host, AKilledWorkerLeavesNoProcessAndTheNextRemovesItsFiles) {
  const TemporaryFolder temporary;
  const Variable tmpdir("TMPDIR", temporary.path());
  const std::string thinking = NewMark();
  const std::string waiting = NewMark();
  const std::string building = NewMark();
  {
    ForkedWorker player([&](Rig& rig) {
      // Having no handshake, it is stopped as soon as it has started.
      Program unstarted = BotThat("", waiting);
      unstarted.recipe.set_protocol("codingame");
      rig.Begin({unstarted, unstarted, BotThat(kThink, thinking)});
      return rig.Play(2).DebugString();
    });
    ForkedWorker builder(
        [&](Rig& rig) { return rig.Build(BuildThat(kThink, building)).log(); });
    AwaitProcess(thinking, "Name", "thinking");
    AwaitProcess(building, "Name", "thinking");
    ASSERT_THAT(ProcessesMarked(waiting), Not(IsEmpty()));
  }
  for (const std::string& mark : {thinking, waiting, building}) AwaitEnd(mark);
  const auto has_folders = [&temporary] {
    return std::ranges::any_of(
        fs::directory_iterator(temporary.path()),
        [](const auto& it) { return it.is_directory(); });
  };
  EXPECT_TRUE(has_folders());
  Must(WorkerHost::Open());
  EXPECT_FALSE(has_folders());
}

TEST(Host, AMatchsBotsShareOneCoreAndAnotherWorkerTakesAnother) {
  const TemporaryFolder temporary;
  const Variable tmpdir("TMPDIR", temporary.path());
  const auto worker_host = Must(WorkerHost::Open());
  const auto other_host = Must(WorkerHost::Open());
  Rig rig(*worker_host, /*core=*/0);
  Rig neighbour(*other_host, /*core=*/0);
  const Program bot = BotThat("log(*os.sched_getaffinity(0))");
  neighbour.Begin({bot});
  rig.Begin({bot, bot});
  const std::string cores = rig.Play(0).log();
  EXPECT_THAT(cores, ::testing::MatchesRegex("[0-9]+\n"));
  EXPECT_EQ(rig.Play(1).log(), cores);
  EXPECT_EQ(neighbour.Play(0).log() != cores, CountCores() > 1);
}

// Copies this program and lib/botarena to `prefix`. Returns the copy.
std::string InstallIn(const fs::path& prefix) {
  const fs::path program = fs::canonical("/proc/self/exe");
  const std::string script =
      R"(mkdir "$1/bin" "$1/lib" && cp "$2" "$1/bin" && cp -R "$3" "$1/lib" &&
         touch "$1/bin/arena" && chmod -R a+rX "$1")";
  const Exit exit =
      RunToEnd({{"sh", "-c", script, "sh", prefix, program,
                 program.parent_path().parent_path() / "lib/botarena"}});
  EXPECT_EQ(exit.status, 0) << exit.err;
  return prefix / "bin" / program.filename();
}

TEST(Host, TheSolversAreHiddenIfTheArenaIsInstalledWhereBotsRead) {
  const fs::path program = fs::canonical("/proc/self/exe");
  const fs::path bin = program.parent_path();
  const auto worker_host =
      Must(WorkerHost::Open({.toolchains = {bin.parent_path()}}));
  Rig rig(*worker_host);
  rig.Begin({BotThat(
      absl::Substitute("attempt(open, '$0'); attempt(open, '$1/arena')",
                       program.native(), bin.native()))});
  EXPECT_EQ(rig.Play(0).log(), "done\nEACCES\n");
}

TEST(Host, TheGuardsHoldInAnInstalledCopyAndWithoutPrivileges) {
  const TemporaryFolder prefix;
  const std::vector<std::string> filters = {
      "*Guard.*/InAMatch",        "*Limit.Ends*",  "Turns.*",
      "*Work.*/InChildProcesses", "Host.AKilled*", "Host.TheSolvers*"};
  Invocation tests = {
      .words = {InstallIn(prefix.path()),
                "--gtest_filter=" + absl::StrJoin(filters, ":")},
      .environment = {"TMPDIR=/tmp"}};
  if (getuid() == 0) {
    tests.words.insert(
        tests.words.begin(),
        {"setpriv", "--reuid=65533", "--regid=65533", "--clear-groups"});
  }
  const Exit exit = RunToEnd(tests);
  EXPECT_EQ(exit.status, 0) << exit.out << exit.err;
  for (const std::string& filter : filters) {
    EXPECT_THAT(exit.out,
                ::testing::ContainsRegex(
                    "OK ] " + absl::StrReplaceAll(filter, {{"*", "[^ ]*"}})));
  }
}

}  // namespace
}  // namespace botarena::test
