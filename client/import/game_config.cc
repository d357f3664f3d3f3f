#include "client/import/game_config.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/base/json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/text_game.h"
#include "sdk/match/own_games/view_check.h"

namespace botarena::client {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLeagues = 100;
constexpr char kStatement[] = "statement_en.html";
constexpr char kStatementTemplate[] = "statement_en.html.tpl";

std::vector<std::string> LinesOf(const Files& files, const std::string& path) {
  const auto file = files.find(path);
  if (file == files.end()) return {};
  return absl::StrSplit(RepairUtf8(WithoutBom(file->second.content)),
                        absl::ByAnyChar("\r\n"), absl::SkipWhitespace());
}

// 3 for "level3", and 0 for any other name.
int LeagueNamed(absl::string_view name) {
  int league = 0;
  return absl::ConsumePrefix(&name, "level") &&
                 absl::SimpleAtoi(name, &league) && league <= kMostLeagues
             ? league
             : 0;
}

// The words of a line that is a comment, such as <!-- BEGIN level1 level2 -->.
std::vector<std::string> WordsOfMarker(absl::string_view line) {
  line = absl::StripAsciiWhitespace(line);
  if (!absl::ConsumePrefix(&line, "<!--") || !absl::ConsumeSuffix(&line, "-->"))
    return {};
  return absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
}

// The highest league often has no folder, and only the template names it.
int CountLeagues(const Files& config) {
  int leagues = 1;
  for (const auto& [path, file] : config) {
    leagues = std::max(leagues, LeagueNamed(path.substr(0, path.find('/'))));
  }
  for (const std::string& line : LinesOf(config, kStatementTemplate)) {
    const std::vector<std::string> words = WordsOfMarker(line);
    if (words.empty() || words[0] != "LEAGUES") continue;
    for (const std::string& word : words)
      leagues = std::max(leagues, LeagueNamed(word));
  }
  return leagues;
}

// Many a boss holds only a word such as "redacted".
bool IsBoss(const Files::value_type& named) {
  return absl::StartsWithIgnoreCase(named.first, "boss.") &&
         absl::StrContains(named.second.content, '(');
}

// A league's own files, and those at the top that it does not replace.
Files FilesOfLeague(const Files& config, int league) {
  Files files = FilesUnder(config, absl::StrCat("level", league));
  const bool has_boss = std::ranges::any_of(files, IsBoss);
  for (const auto& named : config) {
    if (absl::StrContains(named.first, '/')) continue;
    if (!IsBoss(named)) {
      files.insert(named);
    } else if (!has_boss) {
      files[named.first] = named.second;
    }
  }
  return files;
}

// The template's lines for `league`. The innermost BEGIN decides.
std::string FillTemplate(const Files& files, int league) {
  std::string statement;
  std::vector<bool> shown = {true};
  for (const std::string& line : LinesOf(files, kStatementTemplate)) {
    const std::vector<std::string> words = WordsOfMarker(line);
    if (!words.empty() && words[0] == "BEGIN") {
      shown.push_back(std::ranges::count(words, league, LeagueNamed) > 0);
    } else if (!words.empty() && words[0] == "END") {
      if (shown.size() > 1) shown.pop_back();
    } else if (shown.back()) {
      absl::StrAppend(&statement, line, "\n");
    }
  }
  return statement;
}

Files RulesOf(const Files& files, int league) {
  Files rules;
  std::string statement = FillTemplate(files, league);
  if (statement.empty() && files.contains(kStatement))
    statement = files.at(kStatement).content;
  if (statement.empty()) return rules;
  for (const auto& [path, file] : files) {
    if (IsImage(path) && absl::StrContains(statement, path)) rules[path] = file;
  }
  rules["index.html"].content = std::move(statement);
  return rules;
}

absl::Status ReadSettings(const Files& config, GameConfig& game) {
  std::map<std::string, std::string> settings;
  for (const std::string& path :
       {std::string("config.ini"),
        absl::StrCat("level", game.leagues, "/config.ini")}) {
    for (const std::string& line : LinesOf(config, path)) {
      const std::pair<absl::string_view, absl::string_view> sides =
          absl::StrSplit(line, absl::MaxSplits(absl::ByAnyChar("=:"), 1));
      settings[absl::AsciiStrToLower(absl::StripAsciiWhitespace(sides.first))] =
          Printable(absl::StripAsciiWhitespace(sides.second));
    }
  }
  game.title = settings["title"];
  game.criteria = settings["criteria"];
  game.higher_is_better =
      !absl::EqualsIgnoreCase(settings["sorting_order"], "asc");
  for (const auto& [key, seats] : {std::pair("min_players", &game.fewest_seats),
                                   {"max_players", &game.most_seats}}) {
    if (config.empty() ||
        (absl::SimpleAtoi(settings[key], seats) &&
         *seats >= std::max(game.fewest_seats, 1) && *seats <= kMostSeats))
      continue;
    return Invalid("config/config.ini: ", key, " must be a number from 1 to ",
                   kMostSeats, ", and min_players no more than max_players");
  }
  return absl::OkStatus();
}

absl::StatusOr<Files> ReadTests(const Files& files) {
  Files levels;
  for (const auto& [path, file] : files) {
    if (!absl::StartsWithIgnoreCase(path, "test") || !path.ends_with(".json"))
      continue;
    ARENA_RETURN_IF_ERROR(CheckJsonDepth(file.content));
    const Json test = Json::parse(RepairUtf8(file.content), nullptr,
                                  /*allow_exceptions=*/false);
    if (!test.contains("testIn") || !test["testIn"].is_string()) {
      return Invalid("config/", Printable(path),
                     " is no JSON object with testIn");
    }
    levels[fs::path(path).replace_extension(".txt")].content = test["testIn"];
  }
  return levels;
}

std::vector<GameConfig::Boss> FindBosses(const Files& config, int leagues) {
  std::vector<GameConfig::Boss> bosses;
  for (int league = leagues; league >= 1; --league) {
    const Files files = FilesOfLeague(config, league);
    const auto boss = std::ranges::find_if(files, IsBoss);
    if (boss == files.end()) continue;
    const auto& [path, file] = *boss;
    if (std::ranges::count(bosses, file.content, &GameConfig::Boss::source) > 0)
      continue;
    bosses.push_back(
        {league == leagues ? "boss" : absl::StrCat("boss", league),
         absl::AsciiStrToLower(fs::path(path).extension().string()),
         file.content});
  }
  return bosses;
}

}  // namespace

absl::StatusOr<GameConfig> ReadGameConfig(const Files& config) {
  GameConfig game = {.leagues = CountLeagues(config)};
  ARENA_RETURN_IF_ERROR(ReadSettings(config, game));
  const Files files = FilesOfLeague(config, game.leagues);
  game.rules = RulesOf(files, game.leagues);
  game.bosses = FindBosses(config, game.leagues);
  if (game.most_seats == 1) {
    ARENA_ASSIGN_OR_RETURN(game.levels, ReadTests(files));
  }
  return game;
}

}  // namespace botarena::client
