#include "sdk/templates/starters.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "embedded/TemplateFiles.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/catalog.h"

namespace botarena {
namespace {

std::vector<std::string> FoldersIn(const Files& files) {
  std::set<std::string> folders;
  for (const auto& [path, file] : files) {
    if (const size_t slash = path.find('/'); slash != path.npos)
      folders.insert(path.substr(0, slash));
  }
  return {folders.begin(), folders.end()};
}

absl::StatusOr<std::string> FindName(absl::string_view kind,
                                     absl::string_view written,
                                     const std::vector<std::string>& names) {
  const auto folded = [](absl::string_view name) {
    return absl::StrReplaceAll(absl::AsciiStrToLower(name), {{"c++", "cpp"}});
  };
  for (const std::string& name : names) {
    if (folded(name) == folded(written)) return name;
  }
  return UnknownName(kind, written, names);
}

Files AllTemplates() {
  Files files;
  for (const auto& [path, content] : TemplateFiles())
    files[std::string(path)].content = content;
  return files;
}

// How a starter that does without the SDK is built and run.
struct Commands {
  const char* language;
  const char* build;
  const char* run;
};

constexpr Commands kCommands[] = {
    {"cpp", "g++ -std=c++20 -O2 -o bot bot.cc\n", "./bot"},
    {"java", "javac -d build *.java\n", "java -cp build Bot"},
    {"javascript", "", "node bot.js"},
    {"python", "", "python3 bot.py"},
    {"rust", "rustc --edition 2021 -O --out-dir build bot.rs\n", "build/bot"}};

Files JsonStarter(const std::string& language, const std::string& game) {
  const Files all = FilesUnder(AllTemplates(), language);
  Files files = FilesUnder(all, game);
  if (files.empty() && !all.contains("README.md")) return {};
  for (const auto& [path, file] : all) {
    if (!absl::StrContains(path, '/'))
      files.emplace(absl::StripSuffix(path, ".in"), file);
  }
  return files;
}

Files TextStarter(const std::string& language, const std::string& protocol) {
  Files files = FilesUnder(AllTemplates(),
                           absl::StrCat("protocols/", protocol, "/", language));
  files["bot.toml"].content = absl::StrCat("protocol = \"", protocol, "\"\n");
  return files;
}

}  // namespace

absl::StatusOr<Starter> FindStarter(absl::string_view language,
                                    absl::string_view game,
                                    absl::string_view protocol) {
  Starter starter;
  std::vector<std::string> languages;
  for (const Commands& it : kCommands) languages.emplace_back(it.language);
  ARENA_ASSIGN_OR_RETURN(starter.language,
                         FindName("language", language, languages));
  ARENA_ASSIGN_OR_RETURN(const Variant variant, FindVariant(game));
  const GameFacts& facts = variant.game->facts();
  starter.game = variant.ladder.name;
  std::vector<std::string> protocols;
  starter.files = JsonStarter(starter.language, facts.name);
  if (!starter.files.empty()) protocols.emplace_back(kJsonProtocol);
  for (const TextProtocol& text : facts.protocols)
    protocols.push_back(text.name);
  ARENA_ASSIGN_OR_RETURN(
      const std::string chosen,
      FindName("starter's protocol",
               protocol.empty() && !protocols.empty() ? protocols[0] : protocol,
               protocols));
  for (const TextProtocol& text : facts.protocols) {
    if (text.name != chosen) continue;
    starter.files = TextStarter(starter.language, chosen);
    if (!text.ladder.empty()) starter.game = text.ladder;
  }
  starter.files.emplace("README.md", AllTemplates()["protocols/README.md"]);

  const Commands& commands = *std::ranges::find(
      kCommands, starter.language,
      [](const Commands& it) { return std::string(it.language); });
  const std::string prefix = chosen == kJsonProtocol ? "" : chosen + ":";
  for (auto& [path, file] : starter.files) {
    absl::StrReplaceAll({{"@GAME@", facts.name},
                         {"@LADDER@", starter.game},
                         {"@PROTOCOL@", chosen},
                         {"@BUILD@", commands.build},
                         {"@BOT@", prefix + commands.run}},
                        &file.content);
  }
  return starter;
}

std::vector<std::string> StarterLanguagesIn(const Files& folder) {
  return FoldersIn(FilesUnder(folder, "starters"));
}

absl::StatusOr<Starter> FindStarterIn(const Files& folder,
                                      absl::string_view language,
                                      const std::string& game) {
  if (StarterLanguagesIn(folder).empty())
    return Invalid(game, " has no starters/LANGUAGE/ in its folder");
  ARENA_ASSIGN_OR_RETURN(
      const std::string name,
      FindName("starter", language, StarterLanguagesIn(folder)));
  return Starter{name, game, FilesUnder(folder, "starters/" + name)};
}

absl::StatusOr<Files> FindExampleGame(absl::string_view example,
                                      absl::string_view language) {
  const Files games = FilesUnder(AllTemplates(), "games");
  ARENA_ASSIGN_OR_RETURN(const std::string name,
                         FindName("example", example, FoldersIn(games)));
  Files files = FilesUnder(games, name);
  const Files referees = FilesUnder(files, "referees");
  ARENA_ASSIGN_OR_RETURN(const std::string own,
                         FindName("language", language, FoldersIn(referees)));
  std::erase_if(files, [](const auto& named) {
    return named.first.starts_with("referees/");
  });
  files.merge(FilesUnder(referees, own));
  return files;
}

}  // namespace botarena
