#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "sdk/match/local_match.h"
#include "sdk/process/process.h"
#include "sdk/process/process_tree.h"
#include "sdk/process/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"

namespace botarena::child {
namespace {

using test::Must;

// Only a failing test waits this long.
Instant Eventually() { return SteadyNow() + std::chrono::seconds(20); }

std::unique_ptr<Process> SpawnShell(const std::string& script,
                                    std::stop_token stop = {}) {
  return Must(Process::Spawn(PlanLaunch({"sh", "-c", script}, ""), stop));
}

// Watches the process whose id `process` prints next.
Descriptor WatchNext(Process& process) {
  return WatchProcess(
      std::stoi(std::string(process.Listen(Eventually()).line)));
}

bool HasEnded(const Descriptor& watched) {
  return AwaitReadable(watched, SteadyNow());
}

// Prints its id, and lives on.
const std::string kLinger = "sh -c 'echo $$; exec sleep 60'";

TEST(ChildProcess, LeavesNoProcessBehind) {
  for (const std::string& script : {
           "exec " + kLinger, kLinger + " & wait", kLinger + " &",
           "timeout 60 " + kLinger + " 2>/dev/null &",   // Another group.
           "setsid " + kLinger + " 2>/dev/null & wait",  // Another session.
           "(setsid " + kLinger + " &); sleep 60",       // The same, orphaned.
       }) {
    std::unique_ptr<Process> process = SpawnShell(
        // The pipe keeps the line waiting for a child that outlives the shell.
        "{ " + script + "\n} | cat");
    const Descriptor lingerer = WatchNext(*process);
    ASSERT_TRUE(lingerer.is_open()) << script;
    EXPECT_FALSE(HasEnded(lingerer)) << script;
    process.reset();
    EXPECT_TRUE(HasEnded(lingerer)) << script;
  }
}

TEST(ChildProcess, AListenerThatIsLateStillHearsWhatWasPrinted) {
  const auto process =
      Must(Process::Spawn({.words = {"sh", "-c", "echo early"}}, {}));
  ASSERT_TRUE(process->AwaitExit(Eventually()));
  EXPECT_EQ(process->Listen(Instant()).line, "early");
}

TEST(ChildProcess, StopKillsAChildThatNobodyIsListeningTo) {
  std::stop_source source;
  const auto process = SpawnShell(kLinger + " & wait", source.get_token());
  const Descriptor grandchild = WatchNext(*process);
  source.request_stop();
  EXPECT_TRUE(HasEnded(grandchild));
  EXPECT_EQ(process->Listen(kNever).event, Process::Event::kStopped);
}

TEST(ChildProcess, StopVoidsAMatchThatWaitsWithoutAClock) {
  // The bot says through a named pipe that it has its frame.
  const test::TemporaryFolder folder;
  const std::string thinking = folder.path() / "thinking";
  ASSERT_EQ(mkfifo(thinking.c_str(), 0600), 0);
  std::stop_source source;
  const std::jthread stopper([&] {
    const Descriptor opened(open(thinking.c_str(), O_RDONLY | O_CLOEXEC));
    source.request_stop();
  });
  const Level level = test::SeededLevel("frogger", 1, {{"length", "50"}});
  const BotFactory bots =
      ChildBots(*level.game,
                test::Shell("read start; echo {}; read frame; sleep 600 >" +
                            thinking + "; exit"),
                source.get_token());
  const PlayedMatch match = PlayLocally(
      {.level = level, .seats = {{"child", bots}}, .stop = source.get_token()});
  EXPECT_EQ(match.record.seats(0).result().outcome(), v1::OUTCOME_VOID);
}

TEST(ChildProcess, DiesWithAnArenaThatIsKilled) {
  Channel report = Must(OpenPipe());
  const pid_t arena = fork();
  if (arena == 0) {
    const auto process = SpawnShell(kLinger + " & wait");
    WriteQuietly(report.writer.get(), process->Listen(Eventually()).line);
    while (true) pause();
  }
  report.writer.Close();
  std::string id;
  ReadSome(report.reader.get(), id);
  const Descriptor grandchild = WatchProcess(std::atoi(id.c_str()));
  EXPECT_FALSE(HasEnded(grandchild));
  kill(arena, SIGKILL);
  waitpid(arena, nullptr, 0);
  EXPECT_TRUE(AwaitReadable(grandchild, Eventually()));
}

TEST(ChildProcess, LogsFreelyBetweenTurns) {
  const auto process = SpawnShell(
      "echo $$; read go; head -c 1000000 /dev/zero >&2; echo end >&2");
  const Descriptor child = WatchNext(*process);
  process->Say("go\n");
  EXPECT_TRUE(AwaitReadable(child, Eventually()));
  const std::string errors = process->TakeErrors();
  EXPECT_THAT(errors, ::testing::EndsWith("end\n"));
  EXPECT_LT(errors.size(), 100'000);
}

}  // namespace
}  // namespace botarena::child
