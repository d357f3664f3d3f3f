// The commands of `arena` on one-seat games: their output and exit status.
#include <gmock/gmock.h>

#include <csignal>

#include "sdk/match/local_match.h"
#include "sdk/match/record_file.h"
#include "sdk/match/referee.h"
#include "tests/e2e/installation.h"
#include "tests/e2e/test_arena.h"
#include "tests/support/programs.h"

namespace botarena::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Commands : public ::testing::Test, public Installation {
 protected:
  // A terminal of the test's own.
  Exit Tmux(std::vector<std::string> words) const {
    words.insert(words.begin(),
                 {"tmux", "-u", "-f", "/dev/null", "-S", PathOf("tmux")});
    return RunToEnd({words, {"NO_COLOR=", "XDG_CONFIG_HOME=" + PathOf("tty")}});
  }

  // Returns the screen, once it shows `expected`.
  std::string Press(const std::string& keys,
                    const std::string& expected) const {
    Tmux({"send-keys", keys});
    std::string screen;
    Await(expected, [&] {
      screen = Tmux({"capture-pane", "-p", "-J"}).out;
      return screen.find(expected) != std::string::npos;
    });
    return screen;
  }

  const std::string level_ = DataPath("frogger/traffic-60-gap3.txt");
};

TEST_F(Commands, ALevelIsPrintedSolvedAndVerified) {
  const std::string file = folder().Write(
      "level",
      Arena({"level", "--set", "Length=80", "Frogger", "--seed", "-5"}).out);
  const auto solved = Json({"solve", "frogger", "--level", file})[0];
  EXPECT_EQ(solved["optimal"], true);
  EXPECT_EQ(solved["bound"], solved["score"]);
  const Exit verified = Arena({"verify", "frogger", "--seed", "-5", "--set",
                               "length=80", "--moves", "-", "--json"},
                              solved["moves"]);
  EXPECT_EQ(verified.status, 0);
  const auto verdict = ParseLines(verified.out).at(0);
  EXPECT_EQ(verdict["outcome"], "finished");
  EXPECT_EQ(verdict["frames"], 80);
  EXPECT_EQ(verdict["score"], solved["score"]);
  EXPECT_EQ(verdict["details"], solved["details"]);
}

TEST_F(Commands, AVerifiedMoveFileReplaysBesideThePar) {
  const Exit lost = Arena({"verify", "frogger", "--level", level_, "--moves",
                           "-", "--record", PathOf("records")},
                          "^^^^^^<v>>><");
  EXPECT_EQ(lost.status, 1);
  EXPECT_THAT(lost.out, HasSubstr("lost at frame 9"));
  EXPECT_THAT(lost.err, HasSubstr("ignored 3 moves"));
  EXPECT_THAT(
      Arena({"replay", RecordPath()}).out,
      AllOf(HasSubstr("par (optimal)"), HasSubstr("0% of par 10"),
            HasSubstr("frame 9: \">\" left no way to finish; \"v\" keeps 10")));
}

TEST_F(Commands, BadInputExitsWithTwoAndNamesTheCause) {
  const std::string tabbed = folder().Write("tabbed.txt", "a\n\tb\nc\nd\ne\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"sovle"}, "choose from games, "},
      {{"solve", "froger", "--seed", "1"}, "choose from frogger"},
      {{"solve", "frogger"}, "--level FILE or --seed N"},
      {{"solve", "frogger", "--sed", "1"}, "unknown flag \"--sed\""},
      {{"solve", "frogger", "--seed", "9223372036854775808"}, "64-bit"},
      {{"solve", "frogger", "--seed", "1", "--set", "sigth=all"},
       "choose from sight"},
      {{"solve", "frogger", "--seed", "1", "--set", "length=1"},
       "from 50 to 50000"},
      {{"solve", "frogger", "--level", tabbed},
       "tabbed.txt: line 2, column 1: a tab"},
      {{"solve", "frogger", "--level", "/dev/zero"}, "larger than the limit"},
      {{"solve", "frogger", "--level", "absent.txt"},
       "absent.txt: No such file"},
      {{"solve", "meanmax", "--seed", "1"}, "has 3 seats"},
      {{"verify", "frogger", "--seed", "1", "--moves", tabbed},
       "tabbed.txt: line 1, column 1: 'a' is not a move"},
      {{"match", "frogger", "--bot", "builtin:best"},
       "choose from builtin:solver"},
      {{"match", "frogger", "--clock", "fast"}, "READY,FIRST,FRAME,BANK"},
      {{"match", "frogger", "--matches", "0"}, "from 1 to"},
      {{"replay", tabbed}, "not a Bot Arena record"},
      {{"ladders", "--server", "nowhere"}, "HOST:PORT"},
      {{"ladders", "--server", "[localhost:0"}, "HOST:PORT"},
      {{"replay", "match.rec", "--seat", "1"}, "--seat needs --bot"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Exit exit = Arena(arguments);
    EXPECT_EQ(exit.status, 2) << cause;
    EXPECT_THAT(exit.err, HasSubstr(cause));
    EXPECT_EQ(exit.out, "");
  }
}

TEST_F(Commands, AServerThatHasStoppedExitsWithOne) {
  StartServer();
  server().Signal(SIGTERM);
  server().Wait();
  const Exit exit = Arena({"ladders"});
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr("cannot reach an arena at " + address()));
}

TEST_F(Commands, ASeriesIsTheSameWithAnyNumberOfJobs) {
  const auto series = [&](const std::string& jobs) {
    return Json({"match", "frogger", "--bot", "builtin:random", "--seed",
                 "9223372036854775806", "--matches", "40", "--jobs", jobs});
  };
  const auto alone = series("1");
  ASSERT_EQ(alone.size(), 40);
  EXPECT_EQ(alone[2]["seed"], "-9223372036854775808");
  EXPECT_EQ(series("4"), alone);
}

TEST_F(Commands, CompareSaysBetterWorseOrSame) {
  const auto verdict = [&](const std::string& newer, const std::string& older) {
    return Json({"compare", "frogger", "--seed", "1", "--set", "length=100",
                 "--bot", "builtin:" + newer, "--bot", "builtin:" + older})[0];
  };
  EXPECT_EQ(verdict("solver", "cautious")["verdict"], "better");
  EXPECT_LT(verdict("random", "cautious")["high"], 0);
  EXPECT_EQ(verdict("solver", "solver")["verdict"], "same");
}

TEST_F(Commands, CtrlCEndsTheProgramsAndPrintsTheResultsSoFar) {
  const std::string pid_file = PathOf("pid");
  const std::string once_then_hang =
      "sh -c 'mkdir " + PathOf("once") + " && exec " + BotProgram("sitter") +
      "; sleep 600 & echo $! >" + pid_file + "; wait'";
  Spawned series(Invoke(
      "arena", {"match", "frogger", "--level", level_, "--matches", "5",
                "--jobs", "1", "--clock", "off", "--bot", once_then_hang}));
  Await("the second match", [&] {
    return std::filesystem::exists(pid_file) && Slurp(pid_file).ends_with('\n');
  });
  series.Signal(SIGINT);
  EXPECT_THAT(series.Wait().out,
              AllOf(HasSubstr("1 match"), HasSubstr("finished 1")));
  const std::string command_line =
      "/proc/" + std::to_string(std::stoi(Slurp(pid_file))) + "/cmdline";
  Await("the grandchild's end", [&] {
    return RunToEnd({{"cat", command_line}}).out.empty();
  });
}

TEST_F(Commands, ABridgedProgramsLogIsKeptByFrameForItsOwnerAlone) {
  StartServer(std::string("house_matches = 0\n") + kShortLadder);
  const auto played =
      Json({"play", "short", "--name", "sitter", "--bot",
            BotProgram("sitter") + " 3", "--matches", "3", "--parallel", "2"});
  ASSERT_EQ(played.size(), 3);
  EXPECT_THAT(Arena({"logs", played[0]["id"]}).out,
              HasSubstr("frame 7 | ...answer 7\n"));
  EXPECT_THAT(
      Arena({"replay", played[0]["id"], "--bot", BotProgram("sitter") + " 0"})
          .out,
      AllOf(HasSubstr("frame 50 | answer 50"),
            HasSubstr("Showed 50 frames; 0 moves differed")));
  EXPECT_THAT(
      Arena({"replay", played[0]["id"], "--bot", "builtin:cautious"}).out,
      HasSubstr("frame 1: it plays frogger { hop: UP } where the record has "
                "frogger { hop: STAY }"));

  const auto crashed =
      Json({"play", "short", "--name", "crasher", "--bot",
            R"(sh -c 'printf "\033[2Jsecret" >&2; exit 3')"})[0];
  EXPECT_EQ(crashed["seats"][0]["outcome"], "crashed");
  EXPECT_THAT(crashed.dump(), Not(HasSubstr("secret")));
  EXPECT_EQ(Arena({"logs", crashed["id"]}).out, "frame 0 | \uFFFD[2Jsecret\n");
  std::filesystem::remove_all(PathOf("config"));
  Arena({"token"});
  EXPECT_EQ(Arena({"logs", crashed["id"]}).out, "");
}

TEST_F(Commands, ARecordCannotChooseWhereItsCopyIsWritten) {
  v1::Record record;
  record.mutable_setup()->set_game("../elsewhere/frogger");
  const Exit exit =
      Arena({"replay", folder().Write("a.rec", EncodeRecord(record)),
             "--record", PathOf("records")});
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("unknown game"));
  EXPECT_FALSE(std::filesystem::exists(PathOf("elsewhere")));
}

TEST_F(Commands, ARerunComparesLongMovesToTheirEnds) {
  const std::string map(2000, '0');
  v1::Move guess;
  guess.mutable_maze()->set_action(v1::maze::GUESS);
  guess.mutable_maze()->set_map(map + "1");
  const std::string record = folder().Write(
      "a.rec",
      EncodeRecord(PlayScript(SeededLevel("maze", 1), "a", {guess}).record));
  const auto rerun = [&](const std::string& guessed) {
    const std::string answers = folder().Write(
        "answers",
        "{}\n{\"maze\":{\"action\":\"GUESS\",\"map\":\"" + guessed + "\"}}\n");
    return Arena({"replay", record, "--bot", "cat " + answers + " -"}).out;
  };
  EXPECT_THAT(rerun(map + "1"), HasSubstr("; 0 moves differed"));
  EXPECT_THAT(rerun(map + "2"), HasSubstr("; 1 move differed"));
}

TEST_F(Commands, ARerunEndsWhereAVoidRecordDoes) {
  Referee referee(RulesFor(SeededLevel("frogger", 1)), v1::Clock(),
                  {{.bot = "a"}});
  referee.Void("the server stopped");
  v1::Record record = referee.Record();
  record.mutable_seats(0)->mutable_result()->set_frame(1000);
  EXPECT_THAT(Arena({"replay", folder().Write("a.rec", EncodeRecord(record)),
                     "--bot", "builtin:random"})
                  .out,
              HasSubstr("Showed 1 frame;"));
}

TEST_F(Commands, AMoveFileIsSubmittedOnALevelThatTheServerPrints) {
  StartServer(
      "[[ladder]]\nname = 'cup'\ngame = 'frogger'\nseed = 4\noptions.length = "
      "70");
  const std::string level =
      folder().Write("level", Arena({"level", "--ladder", "cup"}).out);
  const auto solved = Json({"solve", "frogger", "--level", level})[0];
  const auto entered = Json({"submit", "cup", "--name", "me", "--moves",
                             folder().Write("moves", solved["moves"])})[0];
  EXPECT_EQ(Json({"leaderboard", "cup"})[0]["entries"][0]["rating"],
            solved["score"]);
  EXPECT_THAT(
      Arena({"replay", entered["id"]}).out,
      AllOf(HasSubstr("until the ladder closes"), Not(HasSubstr("optimal"))));
  EXPECT_EQ(Json({"ladders"})[0]["fixed_level"], true);
}

TEST_F(Commands, TheViewerPausesStepsAndChangesSpeedInATerminal) {
  Arena({"verify", "frogger", "--level", level_, "--moves", "-", "--record",
         PathOf("records")},
        "^^^^^^<v>");
  ASSERT_EQ(Tmux({"new-session", "-d", "timeout", "--foreground", "200",
                  ProgramPath("arena"), "replay", RecordPath(), "--frame", "3"})
                .status,
            0);
  Press("", "frame 3 of 62");
  EXPECT_THAT(Tmux({"capture-pane", "-pe"}).out, HasSubstr("\x1b[48;5;"));
  Press("Right", "frame 4 of 62");
  Press("Left", "frame 3 of 62");
  Press("m", "left no way to finish");
  Press("Space", "10 frames/s");
  Press("+", "20 frames/s");
  Press("G", "frame 62 of 62");
  Tmux({"send-keys", "q"});
  Await("the viewer's end", [&] { return Tmux({"has-session"}).status != 0; });
}

TEST_F(Commands, LoginHidesTheTokenAndLeavesTheTerminalAsItWas) {
  StartServer();
  const std::string token = Arena({"token"}).out;
  ASSERT_EQ(
      Tmux({"new-session", "-d", "timeout", "--foreground", "200", "sh", "-c",
            R"(for try in 1 2; do
                       echo "try $try"; "$0" login "$1" --token -; echo "status $?"
                     done; read -r rest)",
            ProgramPath("arena"), address()})
          .status,
      0);
  Press("", "(hidden)");
  Press("C-c", "status 130\ntry 2\nToken");
  EXPECT_THAT(Press(token, "status 0"),
              AllOf(HasSubstr("Logged in"), Not(HasSubstr(token))));
  Press("echoed", "echoed");
  Tmux({"kill-server"});
}

}  // namespace
}  // namespace botarena::test
