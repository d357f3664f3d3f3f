#include "sdk/match/child_bot.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <thread>

#include "sdk/games/players.h"
#include "sdk/match/local_match.h"
#include "sdk/match/match_log.h"
#include "sdk/process/descriptor.h"
#include "sdk/process/program.h"
#include "tests/support/programs.h"
#include "tests/support/wordy_frogger.h"

namespace botarena {
namespace {

using test::BotProgram;
using test::Must;
using test::Shell;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr char kPatient[] = "20s,20s,20s,20s";
// Quick to run out, but only once the first frame has been answered.
constexpr char kHasty[] = "20s,20s,100ms,100ms";

const std::string kGetReady = "read start; echo '{}'; ";
const std::string kStay = R"(echo '{"frogger": {"hop": "STAY"}}'; )";
const std::string kStayOnce = kGetReady + "read frame; " + kStay;
const std::string kStayAlways = "while read frame; do " + kStay + "done";

struct Played {
  v1::SeatResult result;
  std::vector<v1::LogEntry> logs;
  uint64_t state_hash;
};

Played PlayWith(const BotFactory& bots, const std::string& clock,
                const std::string& sight = "all") {
  const PlayedMatch match =
      PlayLocally({.level = test::SeededLevel(
                       "frogger", 1, {{"length", "50"}, {"sight", sight}}),
                   .clock = Must(ParseClock(clock)),
                   .seats = {{"child", bots}}});
  return {match.record.seats(0).result(), match.logs,
          match.record.state_hash()};
}

Played Play(const BotCommand& command, const std::string& clock = kPatient,
            const std::string& sight = "all") {
  return PlayWith(ChildBots(test::WordyFrogger(), command), clock, sight);
}

MATCHER(Finished, "") {
  *result_listener << arg.result.DebugString();
  return arg.result.outcome() == v1::OUTCOME_FINISHED;
}

MATCHER_P2(Ended, outcome, reason, "") {
  *result_listener << arg.result.DebugString();
  return arg.result.outcome() == outcome &&
         ::testing::Value(arg.result.reason(), reason);
}

TEST(ChildBot, ServedOverJsonPlaysAsItDoesInProcess) {
  for (const std::string name : {"builtin:solver", "builtin:random"}) {
    const Played child =
        Play({.words = {BotProgram("served_builtin"), "frogger", name}});
    const Played own = PlayWith(
        Must(FindBuiltinBot(*Must(FindGame("frogger")), name))->make, kPatient);
    EXPECT_EQ(child.result.DebugString(), own.result.DebugString());
    EXPECT_EQ(child.state_hash, own.state_hash);
  }
}

TEST(ChildBot, NeedNotFlushHoweverItIsLinkedOrStarted) {
  EXPECT_THAT(Play({.words = {BotProgram("sitter")}}), Finished());
  EXPECT_THAT(Play({.words = {BotProgram("static_sitter")}}), Finished());
  EXPECT_THAT(Play(Shell(BotProgram("static_sitter") + "; exit")), Finished());
  EXPECT_THAT(Play({"words", {"perl", "-ne", "print qq(STAY\\n)"}}),
              Finished());
  EXPECT_FALSE(child::PlanLaunch({BotProgram("sitter")}, "").terminal);
}

TEST(ChildBot, TheManualsPythonBotPlaysEvenWithoutFlushing) {
  std::string source = test::Slurp(test::SourcePath("docs/programs.md"));
  source.erase(0, source.find("import json"));
  source.erase(source.find("```"));
  const Played played = Play(
      {.words = {"python3", "-c",
                 "import builtins\n"
                 "print = lambda *a, flush=0, **k: builtins.print(*a, **k)\n" +
                     source}});
  EXPECT_THAT(played, Finished());
  EXPECT_GE(played.result.score(), 3);
}

TEST(ChildBot, StartUpIsNotChargedToTheFrames) {
  const std::string clock = "20s,300ms,300ms,300ms";
  std::vector<std::jthread> together;
  for (int i = 0; i < 16; ++i) {
    together.emplace_back([&, i] {
      const BotCommand slow =
          i % 2 == 0
              ? Shell("sleep 0.7; exec " + BotProgram("sitter"))
              : Shell("sleep 0.7; while read n; do echo STAY; done", "words");
      EXPECT_THAT(Play(slow, clock), Finished());
    });
  }
}

TEST(ChildBot, HeavyLoggingIsKeptByFrameAndCapped) {
  const Played played = Play({.words = {BotProgram("sitter"), "100000"}});
  EXPECT_THAT(played, Finished());
  ASSERT_GE(played.logs.size(), 50);
  for (const v1::LogEntry& entry : played.logs) {
    EXPECT_LE(entry.text().size(), kMaxLogBytesPerFrame);
    EXPECT_THAT(entry.text(),
                AllOf(StartsWith("[...]"),
                      EndsWith(absl::StrCat("answer ", entry.frame(), "\n"))));
  }
}

TEST(ChildBot, ALogLineIsNeverTakenForAMove) {
  const Played played =
      Play(Shell(kGetReady + "printf 'UP \\377\\n' >&2; " + kStayAlways));
  EXPECT_THAT(played, Finished());
  ASSERT_EQ(played.logs.size(), 1);
  EXPECT_EQ(played.logs[0].text(), "UP \uFFFD\n");
}

TEST(ChildBot, ADebugLineOnStandardOutputIsQuoted) {
  EXPECT_THAT(Play(Shell(kStayOnce + "echo thinking; cat")),
              Ended(v1::OUTCOME_ILLEGAL_MOVE,
                    "the line \"thinking\" is not a valid move; logs belong on "
                    "standard error"));
}

TEST(ChildBot, ACrashKeepsItsLastWordsOutOfTheReason) {
  const Played played =
      Play(Shell(kStayOnce + "read frame; echo secret >&2; exit 3"));
  EXPECT_THAT(played,
              Ended(v1::OUTCOME_CRASHED, "the program exited with status 3"));
  ASSERT_EQ(played.logs.size(), 1);
  EXPECT_EQ(played.logs[0].frame(), 2);
  EXPECT_EQ(played.logs[0].text(), "secret\n");
  EXPECT_THAT(Play(Shell(kStayOnce + "kill -TERM $$")),
              Ended(v1::OUTCOME_CRASHED,
                    "the program was killed by signal 15 (Terminated)"));
}

TEST(ChildBot, AnExitIsSeenThoughAGrandchildHoldsThePipes) {
  EXPECT_THAT(Play(Shell(kStayOnce + "sleep 600 & exit 0"), "off"),
              Ended(v1::OUTCOME_CRASHED, "the program exited with status 0"));
}

TEST(ChildBot, MovesPrintedBeforeAnExitCount) {
  const Played played = Play(Shell("printf 'STAY\\r\\nSTAY\\nSTAY'", "words"));
  EXPECT_THAT(played, Ended(v1::OUTCOME_LOST, "the bot gave up: it is done"));
  EXPECT_EQ(played.result.frame(), 4);
}

TEST(ChildBot, ATimeoutGivesAClue) {
  const auto hang_after = [](const std::string& script) {
    return Play(Shell("read n; echo STAY; " + script + "sleep 600", "words"),
                kHasty);
  };
  EXPECT_THAT(hang_after(""), Ended(v1::OUTCOME_TIMEOUT,
                                    "the program did not move within "
                                    "200ms; it has not read its input"));
  EXPECT_THAT(hang_after("read n; printf STAY; "),
              Ended(v1::OUTCOME_TIMEOUT, EndsWith("has no newline")));
  EXPECT_THAT(hang_after("read n; echo hmm; "),
              Ended(v1::OUTCOME_TIMEOUT, EndsWith("no whole answer")));
  EXPECT_THAT(hang_after("echo flood; "),
              Ended(v1::OUTCOME_TIMEOUT, EndsWith("has not read its input")));
}

TEST(ChildBot, ABadValueIsNotCalledALog) {
  const Played played =
      Play(Shell(kStayOnce + R"(echo '{"frogger": {"hop": [[]]}}'; cat)"));
  EXPECT_THAT(played,
              Ended(v1::OUTCOME_ILLEGAL_MOVE,
                    EndsWith("has a value that does not fit its field")));
  EXPECT_THAT(played.logs.at(0).text(), HasSubstr("cannot read"));
}

TEST(ChildBot, WhatChangesItsPlaySilentlyIsNotedOnce) {
  const Played unknown = Play(Shell(
      kGetReady +
      R"(while read frame; do echo '{"frogger": {"hop": "STAY", "hops": 2}}'; done)"));
  EXPECT_THAT(unknown, Finished());
  ASSERT_EQ(unknown.logs.size(), 1);
  EXPECT_THAT(unknown.logs[0].text(),
              ::testing::ContainsRegex("is unknown, and is ignored: .*hops"));

  const Played surplus = Play(
      Shell("while read n; do printf 'STAY\\nSTAY\\n' | cat; done", "words"));
  ASSERT_EQ(surplus.logs.size(), 1);
  EXPECT_THAT(surplus.logs[0].text(),
              HasSubstr("more lines than its turn takes"));
  EXPECT_TRUE(
      Play(Shell(kGetReady + "while read frame; do " + kStay + "echo; done"))
          .logs.empty());
}

TEST(ChildBot, AnEarlyFailureNamesItsLikelyCause) {
  const auto crashed = [](const std::string& how) {
    return Ended(v1::OUTCOME_CRASHED, "the program exited with status 1" + how);
  };
  EXPECT_THAT(
      Play(Shell("sleep 600"), "50ms,1s,1s,1s"),
      Ended(v1::OUTCOME_TIMEOUT, EndsWith("50ms; it has not read its input")));
  EXPECT_THAT(Play(Shell("sleep 0.1; exit 1")),
              crashed(" before it read any input"));
  EXPECT_THAT(Play(Shell("exit 1")), crashed(" before it read any input"));
  EXPECT_THAT(
      Play(Shell("head -c 1 >&2; exit 1")),
      crashed("; if it speaks words and not json, write words:COMMAND"));
  EXPECT_THAT(Play({.words = {"python3", "-c", "input(); import numpyy"}}),
              crashed(": a module or library that it needs is missing"));
  EXPECT_THAT(
      Play(Shell("read start; exit 1")),
      crashed("; if it speaks words and not json, write words:COMMAND"));
  EXPECT_THAT(
      Play(Shell("read n; exit 1", "words")),
      crashed("; it played with density=50 length=50 sight=all; if it is "
              "written for sight=board, play frogger-board"));
  EXPECT_THAT(Play(Shell("cat", "words"), kPatient, "board"),
              Ended(v1::OUTCOME_CRASHED, StartsWith("words needs sight=all")));
  EXPECT_THAT(Play({.words = {"/no/such/bot"}}),
              Ended(v1::OUTCOME_CRASHED, HasSubstr("No such file")));
}

TEST(ChildBot, EndlessOutputEndsEvenWithoutAClock) {
  EXPECT_THAT(Play({.words = {"cat", "/dev/zero"}}, "off"),
              Ended(v1::OUTCOME_ILLEGAL_MOVE,
                    HasSubstr("a line of more than 262144 bytes")));
  EXPECT_THAT(Play({"words", {"yes", "thinking very hard about it"}}, "off"),
              Ended(v1::OUTCOME_ILLEGAL_MOVE, HasSubstr("without moving")));
  EXPECT_THAT(Play({"words", {"yes", "flood"}}, "off"),
              Ended(v1::OUTCOME_ILLEGAL_MOVE, HasSubstr("input unread")));
}

TEST(ChildBot, AClosedPipeEndsTheSeatEvenWithoutAClock) {
  EXPECT_THAT(
      Play(Shell("read start; exec <&-; echo '{}'; sleep 600"), "off"),
      Ended(v1::OUTCOME_CRASHED, HasSubstr("closed its standard input")));
  EXPECT_THAT(
      Play(Shell(kGetReady + "exec >&-; sleep 600"), "off"),
      Ended(v1::OUTCOME_CRASHED, HasSubstr("closed its standard output")));
  EXPECT_THAT(Play(Shell(kGetReady + "exec 2>&-; " + kStayAlways)), Finished());
}

TEST(ChildBot, ADialogueMayTakeSeveralLinesAndMoreThanAPipeHolds) {
  EXPECT_THAT(Play(Shell("read n; echo flood; head -n 1 | wc -c >&2; echo STAY;"
                         "while read n; do echo ping; read reply;"
                         "  [ $reply = pong ] && echo STAY; done",
                         "words")),
              AllOf(Finished(), ::testing::Truly([](const Played& played) {
                      return played.logs.at(0).text() == "1048577\n";
                    })));
}

TEST(ChildBot, InheritsNeitherTokensNorDescriptors) {
  setenv("ARENA_TOKEN", "made-up", 1);
  setenv("ARENA_ADMIN_TOKEN", "made-up", 1);
  const child::Descriptor inheritable(open("/dev/null", O_RDONLY));
  const std::string report =
      "echo \"[$ARENA_TOKEN$ARENA_ADMIN_TOKEN] [$ARENA_PROTOCOL]\" >&2;"
      "exec ls -m /proc/self/fd >&2";
  // Number 3 is the folder that ls is reading.
  EXPECT_EQ(Play(Shell(report)).logs.at(0).text(), "[] [json]\n0, 1, 2, 3\n");
  EXPECT_THAT(Play(Shell(report, "words")).logs.at(0).text(),
              StartsWith("[] []\n"));
  unsetenv("ARENA_TOKEN");
  unsetenv("ARENA_ADMIN_TOKEN");
}

}  // namespace
}  // namespace botarena
