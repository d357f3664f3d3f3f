#include "sdk/match/own_games/game_file.h"

#include <gmock/gmock.h>

#include "sdk/match/own_games/game_folder.h"
#include "tests/support/fixtures.h"

namespace botarena {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Pair;
using ::testing::StartsWith;

constexpr char kRefereeLine[] = "referee = 'python3 \"my referee.py\"'\n";

absl::StatusOr<GameFile> ReadWithReferee(const std::string& more) {
  return ReadGameFile(kRefereeLine + more, "My Game");
}

TEST(GameFile, NeedsOnlyAReferee) {
  const GameFile file = Must(ReadWithReferee(""));
  EXPECT_THAT(file.referee, ElementsAre("python3", "my referee.py"));
  EXPECT_EQ(file.facts.name, "My-Game");
  EXPECT_EQ(file.facts.seats, 2);
  EXPECT_EQ(file.facts.most_seats, 2);
  EXPECT_TRUE(file.facts.higher_is_better);
  EXPECT_THAT(ErrorOf(ReadGameFile("seats = 2", "g")),
              HasSubstr("referee must give a command"));
}

TEST(GameFile, IsTheSameAsWindowsSavesIt) {
  const GameFile file = Must(ReadGameFile(
      "\uFEFF\r\nReferee = ' ./r '\r\n\r\nSEATS = [1, 8]\r\n", "g"));
  EXPECT_THAT(file.referee, ElementsAre("./r"));
  EXPECT_EQ(file.facts.most_seats, 8);
}

TEST(GameFile, KeepsItsBotsInOrder) {
  const GameFile file =
      Must(ReadWithReferee("[bots]\nzed = './z'\nabe = 'json:./a'"));
  ASSERT_EQ(file.bots.size(), 2);
  EXPECT_EQ(OwnGame(file, "v").players()->filler()->name, "zed");
}

TEST(GameFile, AnOptionHasTheTypeOfItsDefault) {
  const auto specs = Must(ReadWithReferee(R"(
[options]
mapSize = { default = 20, min = 5, max = 60 }
wind = { default = 0.5, max = 1 }
fog = false
motto = "Go On"
mode = { default = "easy", choices = ["Easy", "Hard"] })"))
                         .facts.options;
  EXPECT_THAT(
      Must(Options::Resolve(
               specs, {{"MAPSIZE", "07"}, {"wind", ".25"}, {"mode", "HARD"}}))
          .values(),
      ElementsAre(Pair("fog", "false"), Pair("mapSize", "7"),
                  Pair("mode", "Hard"), Pair("motto", "Go On"),
                  Pair("wind", "0.25")));
  EXPECT_THAT(ErrorOf(Options::Resolve(specs, {{"mapsize", "7.5"}})),
              HasSubstr("whole number from 5 to 60"));
  EXPECT_THAT(ErrorOf(Options::Resolve(specs, {{"wind", "nan"}})),
              HasSubstr("is a number"));
  EXPECT_THAT(ErrorOf(Options::Resolve(specs, {{"motto", "a\nb"}})),
              HasSubstr("one line"));
}

TEST(GameFile, AnErrorHasTheLineAndTheKey) {
  for (const auto& [text, key] :
       std::vector<std::pair<std::string, std::string>>{
           {"seats = 9", "seats"},
           {"seats = [3, 2]", "seats"},
           {"seats = '2'", "seats"},
           {"seats = [1, 2, 3]", "seats"},
           {"version = 2", "version"},
           {"clock = 'soon'", "clock"},
           {"name = 'a/b'", "name"},
           {"protocol = 'uci'", "protocol"},
           {"rules = '../x'", "rules"},
           {"renderer = '/etc/x'", "renderer"},
           {"reuse = 1", "reuse"},
           {"refree = 'x'", "refree"},
           {"options.n = { min = 1 }", "n"},
           {"options.n = { default = 0, min = 1 }", "option n"},
           {"options.n = { default = 0, mx = 1 }", "mx"},
           {"options.n = [1]", "n must"},
           {"bots.b = ''", "b: "},
           {"bots.b = 1", "b: this is under [bots]"},
           {"bots.b = 'uci:./b'", "uci"},
           {"bots.'a b' = './b'", "a b"}}) {
    EXPECT_THAT(ErrorOf(ReadWithReferee(text)),
                ::testing::AllOf(StartsWith("line 2: "), HasSubstr(key)))
        << text;
  }
}

class BuiltFolder : public ::testing::Test {
 protected:
  BuiltFolder() {
    folder_.Write(
        "game.toml",
        "referee = './made'\nbuild = 'cp source made && chmod +x made'");
    folder_.Write("source", "#!/bin/sh\n");
  }

  // Whether it was built.
  bool Open() const {
    bool built = false;
    Must(OpenLocalGame(folder_.path(),
                       [&built](absl::string_view) { built = true; }));
    return built;
  }

  test::TemporaryFolder folder_;
};

TEST_F(BuiltFolder, IsBuiltOnceAndAgainWhenItChanges) {
  EXPECT_TRUE(Open());
  EXPECT_FALSE(Open());
  folder_.Write("source", "#!/bin/sh\n# mended\n");
  EXPECT_TRUE(Open());
  EXPECT_FALSE(Open());
  std::filesystem::remove(folder_.path() / "made");
  EXPECT_TRUE(Open());
}

TEST_F(BuiltFolder, AServersCopyHasNothingThatTheBuildMade) {
  const std::string version = Must(ReadGameSource(folder_.path())).Version();
  Open();
  const GameSource source = Must(ReadGameSource(folder_.path()));
  EXPECT_THAT(source.files, ElementsAre(Key("game.toml"), Key("source")));
  EXPECT_EQ(source.Version(), version);
}

TEST_F(BuiltFolder, AFailedBuildIsTriedAgain) {
  std::filesystem::remove(folder_.path() / "source");
  for (int i = 0; i < 2; ++i) {
    EXPECT_THAT(
        ErrorOf(OpenLocalGame(folder_.path(), [](absl::string_view) {})),
        HasSubstr("the build exited with status 1"));
  }
}

}  // namespace
}  // namespace botarena
