// The starter bots, from `arena new` and from the site.
#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "sdk/process/archive/archive.h"
#include "tests/e2e/installation.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> GameNames() {
  std::vector<std::string> names;
  for (const Game* game : AllGames()) names.push_back(game->facts().name);
  return names;
}

Exit Arena(std::vector<std::string> words) {
  words.insert(words.begin(), ProgramPath("arena"));
  return RunToEnd({words});
}

// Returns the command that runs the bot.
std::string Build(const std::string& language, const std::string& folder) {
  const fs::path bin = fs::path(ProgramPath("arena")).parent_path();
  if (language == "python") {
    // With -S it has no package but those that arena lends it.
    return absl::StrCat("/usr/bin/python3 -S '", folder, "/bot.py'");
  }
  // Unoptimised, and with the sanitisers of the libraries that it links.
  const std::string flags =
      "-DCMAKE_CXX_FLAGS_RELEASE=" BOTARENA_CXX_FLAGS " -O0";
  const Exit built =
      RunToEnd({{"sh", "-c",
                 R"(cd "$0" && PATH=$1:$PATH && cmake -B build -G Ninja "$2" &&
           cmake --build build)",
                 folder, bin, flags}});
  EXPECT_EQ(built.status, 0) << built.out << built.err;
  return absl::StrCat("'", folder, "/build/bot'");
}

using EveryStarter =
    ::testing::TestWithParam<std::tuple<std::string, std::string>>;

TEST_P(EveryStarter, IsWrittenBuiltAndPlaysLegally) {
  const auto& [language, game] = GetParam();
  const TemporaryFolder home;
  const std::string folder = home.path() / "my bots" / game;
  ASSERT_EQ(Arena({"new", language, game, folder}).status, 0);
  if (!fs::exists(SourcePath("sdk/templates/" + language + "/" + game))) {
    return;  // The blank starter only sends empty moves.
  }
  const std::string readme = Slurp(folder + "/README.md");
  EXPECT_THAT(readme, HasSubstr("arena submit " + game));
  EXPECT_THAT(readme, Not(HasSubstr("@")));

  std::vector<std::string> match = {
      "match",   game,  "--bot",     Build(language, folder),
      "--seed",  "1",   "--matches", "3",
      "--clock", "off", "--json"};
  // Its levels are long otherwise.
  if (game == "frogger") match.emplace_back("--set=length=200");
  const Exit played = Arena(match);
  ASSERT_EQ(played.status, 0) << played.err;
  std::vector<std::string> outcomes;
  for (const nlohmann::json& result : ParseLines(played.out)) {
    for (const nlohmann::json& seat : result["seats"]) {
      outcomes.push_back(seat["outcome"]);
    }
  }
  EXPECT_THAT(outcomes, ::testing::Each(AnyOf("finished", "lost")));
  EXPECT_THAT(outcomes, ::testing::Contains("finished"));
}

INSTANTIATE_TEST_SUITE_P(, EveryStarter,
                         ::testing::Combine(::testing::Values("cpp", "python"),
                                            ::testing::ValuesIn(GameNames())),
                         [](const auto& info) {
                           return std::get<0>(info.param) + "_" +
                                  std::get<1>(info.param);
                         });

// The starters that do without an SDK.
using PlainStarters = ::testing::TestWithParam<std::string>;

TEST_P(PlainStarters, PlayAsTheirReadmesSay) {
  std::vector<std::vector<std::string>> kinds = {
      {"meanmax-full", "--protocol", "codingame"},
      {"maze", "--protocol", "mms"}};
  if (GetParam() != "cpp" && GetParam() != "python") {
    for (const char* game :
         {"cluclu", "frogger", "leapfrog", "maze", "micromouse"})
      kinds.push_back({game});
  }
  for (std::vector<std::string> words : kinds) {
    SCOPED_TRACE(words.back());
    const TemporaryFolder folder;
    words.insert(words.begin(), {"new", GetParam()});
    words.push_back(folder.path());
    ASSERT_EQ(Arena(words).status, 0);
    // The commands up to the first match, which gets a seed and no clock.
    const Exit played = RunToEnd(
        {{"sh", "-ec", R"sh(cd "$0"; PATH=$1:$PATH
        eval "$(sed -n '/^```sh/,${/^```/d; s/--matches 10/--seed 1 --clock off --json/; p; /^arena/q}' README.md)")sh",
          folder.path(), fs::path(ProgramPath("arena")).parent_path()}});
    ASSERT_EQ(played.status, 0) << played.err;
    // On a busy machine, a JVM may start too slowly for the game's own clock.
    EXPECT_THAT(played.err,
                ::testing::MatchesRegex("(note: [^\n]* overran [^\n]*\n)?"));
    const nlohmann::json seat = ParseLines(played.out).at(0)["seats"][0];
    EXPECT_EQ(seat["outcome"], "finished") << seat;
    EXPECT_GT(seat["score"], 0);
  }
}

INSTANTIATE_TEST_SUITE_P(EveryStarter, PlainStarters,
                         ::testing::Values("cpp", "java", "javascript",
                                           "python", "rust"),
                         [](const auto& info) { return info.param; });

TEST(BlankStarter, IsBuiltAndAnswersWithAnEmptyMove) {
  for (const auto& [language, file] :
       {std::pair<std::string, std::string>{"cpp", "bot.cc"},
        {"python", "bot.py"}}) {
    const TemporaryFolder folder;
    ASSERT_EQ(Arena({"new", language, "leapfrog", folder.path()}).status, 0);
    const std::string blank = Slurp(
        SourcePath(absl::StrCat("sdk/templates/", language, "/", file, ".in")));
    folder.Write(file, absl::StrReplaceAll(blank, {{"@GAME@", "leapfrog"}}));
    EXPECT_THAT(Arena({"match", "leapfrog", "--clock", "off", "--bot",
                       Build(language, folder.path())})
                    .out,
                AllOf(HasSubstr("illegal"), HasSubstr("stone 0")));
  }
}

TEST(NewCommand, AddsToAFolderButWritesNothingIfAFileIsInTheWay) {
  const TemporaryFolder folder;
  folder.Write("bot.py", "mine");
  const Files before = Must(ReadFolder(folder.path()));
  const Exit refused = Arena({"new", "python", "maze", folder.path()});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("bot.py exists already"));
  EXPECT_EQ(Must(ReadFolder(folder.path())), before);

  EXPECT_EQ(Arena({"new", "C++", "Maze", folder.path()}).status, 0);
  EXPECT_EQ(Slurp(folder.path() / "bot.cc"),
            Slurp(SourcePath("sdk/templates/cpp/maze/bot.cc")));
  EXPECT_EQ(Slurp(folder.path() / "bot.py"), "mine");
}

TEST(NewCommand, RefusesAnUnknownLanguageAndWhatIsNoFolder) {
  const TemporaryFolder folder;
  EXPECT_THAT(Arena({"new", "cobol", "maze", folder.path()}).err,
              HasSubstr("choose from cpp, java, javascript, python, rust"));
  const std::string file = folder.Write("file", "mine");
  EXPECT_THAT(Arena({"new", "cpp", "maze", file}).err, HasSubstr(file));
  EXPECT_EQ(Arena({"new", "cpp", "maze", ""}).status, 2);
  EXPECT_EQ(Must(ReadFolder(folder.path())), (Files{{"file", {"mine"}}}));
}

TEST(StarterDownloads, HoldWhatArenaNewWrites) {
  Installation arena;
  arena.StartServer();
  const std::string site = arena.server().AwaitErr("serving ");
  const auto fetch = [&site](const std::string& path) {
    return RunToEnd({{"curl", "--silent", "--show-error", "--fail-with-body",
                      "--noproxy", "*", site + "ui/starters/" + path}});
  };
  for (const std::string language : {"cpp", "python"}) {
    for (const std::string& game : GameNames()) {
      const TemporaryFolder written;
      Arena({"new", language, game,
             written.path() / absl::StrCat(game, "-", language)});
      const Exit zip = fetch(absl::StrCat(language, "/", game, ".zip"));
      EXPECT_EQ(Must(UnpackFiles(zip.out)), Must(ReadFolder(written.path())));
    }
  }
  for (const char* path : {"cpp/chess.zip", "cobol/maze.zip", "cpp/maze"}) {
    EXPECT_THAT(fetch(path).err, HasSubstr("404")) << path;
  }
}

}  // namespace
}  // namespace botarena::test
