// A worker on a host that is unfit, stands still, kills it, or has installed
// it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "absl/strings/substitute.h"
#include "sdk/match/cores.h"
#include "tests/server/worker/rig.h"
#include "tests/support/spawn.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using server::Workshop;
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

// A worker in a process of its own, which the test can stop or kill.
class ForkedWorker {
 public:
  // What `job` returns is the result.
  explicit ForkedWorker(const std::function<std::string(Rig&)>& job)
      : pid_(fork()) {
    if (pid_ != 0) return;
    std::string result;
    try {
      const auto workshop = Must(Workshop::Open());
      Rig rig(*workshop);
      result = job(rig);
    } catch (const std::exception& error) {
      result = error.what();
    }
    folder_.Write("result", result);
    _exit(EXIT_SUCCESS);
  }
  ~ForkedWorker() { Kill(); }

  void StandStill(Duration time) const {
    kill(pid_, SIGSTOP);
    waitpid(pid_, nullptr, WUNTRACED);
    std::this_thread::sleep_for(time);
    kill(pid_, SIGCONT);
  }

  void Kill() {
    if (pid_ <= 0) return;
    kill(pid_, SIGKILL);
    waitpid(std::exchange(pid_, 0), nullptr, 0);
  }

  std::string AwaitResult() {
    waitpid(std::exchange(pid_, 0), nullptr, 0);
    return Slurp(folder_.path() / "result");
  }

 private:
  TemporaryFolder folder_;
  pid_t pid_;
};

// A deed that takes the name "thinking", and waits for SIGUSR1.
constexpr char kThink[] = R"py(
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
os.write(os.open("/proc/self/comm", os.O_WRONLY), b"thinking")
signal.sigwait([signal.SIGUSR1]))py";

pid_t AwaitProcess(const std::string& mark, const std::string& field,
                   const std::string& value) {
  pid_t found = 0;
  Await(value, [&] {
    for (const pid_t pid : ProcessesMarked(mark)) {
      if (StatusOf(pid, field) == value) found = pid;
    }
    return found != 0;
  });
  return found;
}

void AwaitEnd(const std::string& mark) {
  Await("a sandbox to end", [&] { return ProcessesMarked(mark).empty(); });
}

TEST(Host, WithoutBubblewrapTheWorkerSaysWhatToInstall) {
  const TemporaryFolder empty;
  const Variable path("PATH", empty.path());
  EXPECT_THAT(ErrorOf(Workshop::Open()), HasSubstr("apt install bubblewrap"));
}

TEST(Host, WithoutNamespacesItQuotesTheErrorAndGivesRemedies) {
  const TemporaryFolder bin;
  fs::permissions(
      bin.Write("bwrap", "#!/bin/sh\necho 'bwrap: no namespace' >&2; exit 1\n"),
      fs::perms::owner_all);
  const Variable path("PATH", bin.path());
  EXPECT_THAT(ErrorOf(Workshop::Open()),
              AllOf(HasSubstr("did not start: bwrap: no namespace"),
                    HasSubstr("seccomp=unconfined"), HasSubstr("AppArmor")));
}

TEST(Host, AToolchainMustExistAndMustNotBeTheDatabasesFolder) {
  const TemporaryFolder tools;
  EXPECT_THAT(ErrorOf(Workshop::Open({.toolchains = {tools.path() / "rust"}})),
              HasSubstr("rust: No such file"));
  EXPECT_THAT(ErrorOf(Workshop::Open({.toolchains = {tools.path() / ""},
                                      .secrets = {tools.path() / "arena.db"}})),
              HasSubstr("arena.db to a folder of its own"));
}

TEST(Host, ALongStallIsAFaultAndAShortOneIsCredited) {
  for (const Duration stall : {700ms, 2500ms}) {
    const std::string mark = NewMark();
    ForkedWorker worker([&](Rig& rig) {
      rig.Begin({BotThat(kThink, mark)});
      const Instant began = SteadyNow();
      rig.SendFrame(0);
      const work::Report report = rig.Receive();
      if (report.has_fault()) return report.fault();
      const Duration charged(report.answers().answers(0).think_us());
      return std::string(SteadyNow() - began - charged > stall / 2 ? "credited"
                                                                   : "charged");
    });
    const pid_t bot = AwaitProcess(mark, "Name", "thinking");
    worker.StandStill(stall);
    kill(bot, SIGUSR1);
    EXPECT_THAT(worker.AwaitResult(),
                HasSubstr(stall > 1s ? "host stood still" : "credited"));
  }
}

TEST(Host, ABotThatCrowdsItsOwnCoreGetsNeitherFaultNorCredit) {
  const auto workshop = Must(Workshop::Open());
  Rig rig(*workshop);
  rig.allowance().set_processes(64);
  rig.allowance().set_memory_mb(1024);
  rig.Begin({BotThat("for _ in range(5): os.fork()\nwhile True: pass")});
  EXPECT_EQ(rig.Play(0, 1500ms).resign().outcome(), v1::OUTCOME_TIMEOUT);
}

TEST(Host, ASandboxKilledFromOutsideIsAFaultAndTheSlotRecovers) {
  const auto workshop = Must(Workshop::Open());
  Rig rig(*workshop);
  const std::string mark = NewMark();
  rig.Begin({BotThat("", mark)});
  kill(AwaitProcess(mark, "Name", "warden"), SIGKILL);
  AwaitEnd(mark);
  rig.SendFrame(0);
  EXPECT_EQ(rig.Receive().fault(), "a sandbox was killed from outside");
  rig.End();
  rig.Begin({BotThat("")});
  EXPECT_TRUE(rig.Play(0).has_meanmax());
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
  Must(Workshop::Open());
  EXPECT_FALSE(has_folders());
}

TEST(Host, AMatchsBotsShareOneCoreAndAnotherWorkerTakesAnother) {
  const TemporaryFolder temporary;
  const Variable tmpdir("TMPDIR", temporary.path());
  const auto workshop = Must(Workshop::Open());
  const auto other_workshop = Must(Workshop::Open());
  Rig rig(*workshop, /*core=*/0);
  Rig neighbour(*other_workshop, /*core=*/0);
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
  const auto workshop =
      Must(Workshop::Open({.toolchains = {bin.parent_path()}}));
  Rig rig(*workshop);
  rig.Begin({BotThat(
      absl::Substitute("attempt(open, '$0'); attempt(open, '$1/arena')",
                       program.native(), bin.native()))});
  EXPECT_EQ(rig.Play(0).log(), "done\nEACCES\n");
}

TEST(Host, TheGuardsHoldInAnInstalledCopyAndWithoutPrivileges) {
  const TemporaryFolder prefix;
  Invocation tests = {
      .words = {InstallIn(prefix.path()),
                "--gtest_filter=*Guard.*/InAMatch:*Limit.Ends*:Turns.*:"
                "Host.AKilled*:Host.TheSolvers*"},
      .environment = {"TMPDIR=/tmp"}};
  if (getuid() == 0) {
    tests.words.insert(
        tests.words.begin(),
        {"setpriv", "--reuid=65533", "--regid=65533", "--clear-groups"});
  }
  const Exit exit = RunToEnd(tests);
  EXPECT_EQ(exit.status, 0) << exit.out << exit.err;
  EXPECT_THAT(exit.out, HasSubstr("OK ] Host.AKilledWorker"));
}

}  // namespace
}  // namespace botarena::test
