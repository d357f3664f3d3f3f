// `arena import codingame`, with the tests' own engine and game.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/e2e/installation.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Import : public ::testing::Test, public Installation {
 protected:
  Import() {
    fs::copy(SourcePath("tests/games/sdk"), PathOf("sdk"),
             fs::copy_options::recursive);
  }

  Exit Take(const std::string& repository,
            std::vector<std::string> more = {}) const {
    more.insert(more.begin(),
                {"import", "codingame", PathOf(repository), PathOf("game")});
    return Arena(more);
  }

  void DropGraphics() const {
    fs::remove_all(PathOf("sdk/lots/src/main/resources"));
  }

  std::vector<nlohmann::json> Play(std::vector<std::string> more) const {
    more.insert(more.begin(), {"match", PathOf("game"), "--seed", "1", "--jobs",
                               "1", "--clock", "off"});
    return Json(more);
  }
};

TEST_F(Import, WritesAFolderThatPlaysInOneJvmWithFreshClasses) {
  const Exit import = Take("sdk/lots");
  ASSERT_THAT(import.out,
              HasSubstr("2 seats, league 3, builtin:boss, builtin:boss1"))
      << import.err;
  EXPECT_THAT(Slurp(PathOf("game/rules/index.html")),
              AllOf(HasSubstr("dear"), Not(HasSubstr("cheap"))));
  EXPECT_THAT(Slurp(PathOf("game/view/words.js")),
              HasSubstr("(names, lots, progress)"));
  EXPECT_THAT(Slurp(PathOf("game/view/assets/sheets/all.json")),
              HasSubstr("../all.png"));

  const auto matches = Play(
      {"--bot", "builtin:boss", "--bot", "builtin:boss1", "--matches", "3"});
  for (int i = 0; i < 3; ++i) {
    const nlohmann::json& seats = matches.at(i)["seats"];
    EXPECT_THAT((std::vector<int>{seats[0]["score"], seats[1]["score"]}),
                ::testing::UnorderedElementsAre(30, 3));
    EXPECT_EQ(matches[i]["tags"]["jvm"], matches[0]["tags"]["jvm"]);
  }
  EXPECT_EQ(matches[0]["tags"]["init"], "seed=1");
  EXPECT_EQ(Play({"--set", "league=1"}).at(0)["seats"][0]["score"], 9);

  // The first would split a line, and the second makes the game throw.
  for (const char* answer : {"1\u20281", "boom"}) {
    const auto match =
        Play({"--bot", absl::StrCat("yes ", answer), "--bot", "builtin:boss"})
            .at(0);
    std::map<std::string, int> ranks;
    for (const auto& seat : match["seats"])
      ranks[seat["outcome"]] = seat["rank"];
    EXPECT_THAT(ranks, ElementsAre(std::pair("finished", 1),
                                   std::pair("illegal_move", 2)));
  }
  EXPECT_THAT(Take("sdk/lots").err, HasSubstr("game.toml exists already"));
}

TEST_F(Import, TakesSourcesAsPeopleSaveThemAndThenItsOwnJar) {
  DropGraphics();
  folder().Write(
      "sdk/lots/config/config.ini",
      "\uFEFF# made on Windows\r\n\r\nMIN_PLAYERS = 2\r\nmax_players:2\r\n");
  folder().Write("sdk/lots/src/main/java/Old.java",
                 "\uFEFF// caf\xe9\r\nclass Old {}\r\n");
  folder().Write("sdk/lots/config/level2/Boss.cpp", "int main() { broken }");
  folder().Write("sdk/lots/src/main/java/Scratch.java",
                 "import org.absent.Thing;");
  EXPECT_THAT(Take("sdk/lots").err,
              HasSubstr("graphics are left out: it has no view/config.js"));

  fs::create_directory(PathOf("sdk/lots/target"));
  fs::rename(PathOf("game/game.jar"), PathOf("sdk/lots/target/lots.jar"));
  for (const char* gone : {"game", "sdk/codingame-game-engine", "sdk/lots/src"})
    fs::remove_all(PathOf(gone));
  ASSERT_THAT(Take("sdk/lots/target/lots.jar").out, HasSubstr("league 3"));
  EXPECT_EQ(Play({}).at(0)["seats"][0]["score"], 30);
}

TEST_F(Import, PrefersTheVersionOfTheEngineThatTheGameNames) {
  DropGraphics();
  const std::string engine = PathOf("sdk/codingame-game-engine");
  ASSERT_EQ(RunToEnd({{"sh", "-c",
                       "cd " + engine +
                           " && git init -q && git add . && "
                           "git -c user.name=t -c user.email=t@invalid commit "
                           "-qm old && git tag v1.2 && "
                           "echo broken >> "
                           "core/src/main/java/com/codingame/gameengine/core/"
                           "RefereeMain.java"}})
                .status,
            0);
  EXPECT_THAT(
      Take("sdk/lots").err,
      AllOf(HasSubstr("javac | "), HasSubstr("the game does not compile")));
  folder().Write("sdk/lots/pom.xml",
                 "<!-- <engine>9</engine> --><engine>1.2</engine><dependency>"
                 "<groupId>com.codingame.gameengine</"
                 "groupId><version>${engine}</version></dependency>");
  EXPECT_EQ(Take("sdk/lots", {"--engine", engine}).status, 0);
}

TEST_F(Import, SaysWhatIsMissingAndWritesNothing) {
  Invocation bare = Invoke(
      "arena", {"import", "codingame", PathOf("sdk/lots"), PathOf("game")});
  bare.environment.push_back("PATH=" + PathOf("nowhere"));
  EXPECT_THAT(RunToEnd(bare).err,
              HasSubstr("apt install default-jdk-headless"));
  EXPECT_THAT(Take("sdk/absent").err, HasSubstr("is no folder or jar"));
  EXPECT_THAT(Take("sdk/README.md").err, HasSubstr("is no jar"));
  EXPECT_THAT(
      Take("sdk/codingame-game-engine").err,
      HasSubstr("has no src/main/java/com/codingame/game/Referee.java"));
  EXPECT_THAT(Take("sdk/lots", {"--engine", PathOf("sdk/lots")}).err,
              HasSubstr("is not CodinGame's engine"));
  folder().Write("sdk/lots/config/config.ini",
                 "min_players=2\nmax_players=two");
  EXPECT_THAT(Take("sdk/lots").err,
              HasSubstr("config.ini: max_players must be a number"));
  fs::remove_all(PathOf("sdk/codingame-game-engine"));
  EXPECT_THAT(Take("sdk/lots").err, HasSubstr("git clone"));
  EXPECT_FALSE(fs::exists(PathOf("game")));
}

}  // namespace
}  // namespace botarena::test
