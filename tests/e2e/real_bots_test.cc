// Local play with programs as other tools have taught people to write them.
#include <gmock/gmock.h>

#include "sdk/cli/program_files.h"
#include "tests/e2e/installation.h"

namespace botarena::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class PlaysLocallyAsWritten : public ::testing::Test {
 protected:
  nlohmann::json OnlyMatch(std::vector<std::string> arguments) {
    return arena_.Json(std::move(arguments)).at(0);
  }

  Installation arena_;
};

TEST_F(PlaysLocallyAsWritten, AnMmsSolverThatStaysOpenHasFinished) {
  arena_.Arena(
      {"new", "python", "maze", arena_.PathOf("mouse"), "--protocol", "mms"});
  const std::string solver = Slurp(arena_.PathOf("mouse/bot.py"));
  const auto race = [&](const std::string& text, const std::string& clock) {
    return OnlyMatch(
        {"match", "maze", "--seed", "1", "--clock", clock, "--bot",
         "mms:/usr/bin/python3 " + arena_.folder().Write("bot.py", text)});
  };
  const nlohmann::json exits = race(solver, "off");
  EXPECT_EQ(exits["options"]["size"], "16");
  EXPECT_EQ(exits["seats"][0]["outcome"], "finished");
  for (const auto& [ending, clock] :
       {std::pair{"while ask('wasReset') == 'false': pass", "off"},
        {"import time; time.sleep(600)", "20s,20s,1s,0s"}}) {
    const nlohmann::json seat = race(solver + ending, clock)["seats"][0];
    EXPECT_EQ(seat["outcome"], "finished") << ending;
    EXPECT_EQ(seat["score"], exits["seats"][0]["score"]);
    EXPECT_LT(seat["think_ms"]["longest"], 750);
  }
  EXPECT_EQ(race("import time; time.sleep(600)",
                 "50ms,50ms,1s,0s")["seats"][0]["outcome"],
            "timeout");
}

TEST_F(PlaysLocallyAsWritten, ALaddersNameIsAGameWithItsOptions) {
  EXPECT_EQ(OnlyMatch({"match", "Meanmax-Full", "--bot",
                       "builtin:steady"})["options"]["league"],
            "3");
  const nlohmann::json options =
      OnlyMatch({"match", "maze-race", "--set", "SIZE=5"})["options"];
  EXPECT_EQ(options["task"], "race");
  EXPECT_EQ(options["size"], "5");
  EXPECT_EQ(arena_.Arena({"level", "maze-race", "--seed", "1"}).out.size(),
            16 * 17);
  EXPECT_THAT(
      arena_.Arena({"new", "rust", "maze-race", arena_.PathOf("a")}).out,
      HasSubstr("arena submit maze-race"));
  arena_.StartServer(
      "house_matches = 0\n[[ladder]]\nname = 'cup'\ngame = 'meanmax-full'");
  EXPECT_EQ(OnlyMatch({"ladders"})["options"]["league"], "3");
}

TEST_F(PlaysLocallyAsWritten, ASeriesStopsForABotThatCannotStart) {
  arena_.StartServer();
  const std::string bot = "/usr/bin/python3 -c 'import numpyy'";
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{
           {"match", "leapfrog", "--bot", bot, "--matches", "100000"},
           {"compare", "leapfrog", "--bot", "builtin:solver", "--bot", bot},
           {"play", "leapfrog", "--name", "a", "--bot", bot, "--matches",
            "0"}}) {
    const Exit exit = arena_.Arena(arguments);
    EXPECT_EQ(exit.status, 1) << arguments[0];
    EXPECT_THAT(exit.err, AllOf(HasSubstr("cannot start"),
                                HasSubstr("No module named 'numpyy'"),
                                Not(HasSubstr("protocol"))));
  }
}

TEST_F(PlaysLocallyAsWritten, TwoProgramsThatAlwaysCrashAreNotTheSame) {
  const std::string bot =
      R"(sh -c 'read a; echo {}; read b; echo {\"frogger\":{\"hop\":1}}; exit )";
  const Exit exit = arena_.Arena(
      {"compare", "frogger", "--bot", bot + "1'", "--bot", bot + "2'"});
  EXPECT_EQ(exit.status, 1);
  EXPECT_EQ(exit.out, "");
  EXPECT_THAT(exit.err, HasSubstr("failed in all their 12 matches"));
}

TEST_F(PlaysLocallyAsWritten, ANoteInTheLogIsShownOnceInASeries) {
  const Exit exit =
      arena_.Arena({"match", "meanmax", "--matches", "2", "--clock", "off",
                    "--bot", "codingame:yes WAIT"});
  EXPECT_THAT(exit.err,
              ::testing::MatchesRegex(
                  "note: [^\n]*more lines than its turn takes[^\n]*\n"));
}

TEST(ProgramVersions, FollowTheCodeThatIsLoadedAndNothingElse) {
  const TemporaryFolder folder;
  std::filesystem::create_directories(folder.path() / "ai/deep");
  folder.Write("ai/__init__.py", "from .deep import weights");
  folder.Write("ai/deep/Bot.class", "\x0cLai/deep/Helper;");
  const std::string script =
      folder.Write("bot.py", "def play():\n  import ai\nopen('log.txt')");
  const std::vector<std::string> python = {"python3", script};
  const std::vector<std::string> java = {
      "java", "-cp", "lib.jar:" + folder.path().string(), "ai.deep.Bot"};
  const auto changes = [&folder](const std::vector<std::string>& words,
                                 const std::string& file) {
    folder.Write(file, "1");
    const std::string before = HashOfProgram(words);
    folder.Write(file, "2");
    return HashOfProgram(words) != before;
  };
  EXPECT_TRUE(changes(python, "ai/deep/weights.py"));
  EXPECT_TRUE(changes(java, "ai/deep/Helper.class"));
  EXPECT_TRUE(changes(
      {folder.Write("run", "#!/usr/bin/python3\nimport helper")}, "helper.py"));
  EXPECT_FALSE(changes(python, "old.py"));
  EXPECT_FALSE(changes(python, "log.txt"));
  EXPECT_FALSE(changes(java, "Other.class"));
}

}  // namespace
}  // namespace botarena::test
