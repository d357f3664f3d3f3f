#include "sdk/templates/starters.h"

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

}  // namespace

absl::StatusOr<Starter> FindStarter(absl::string_view language,
                                    absl::string_view game) {
  Starter starter;
  std::vector<std::string> languages = FoldersIn(AllTemplates());
  std::erase(languages, "games");
  ARENA_ASSIGN_OR_RETURN(starter.language,
                         FindName("language", language, languages));
  ARENA_ASSIGN_OR_RETURN(const Game* found, FindGame(game));
  starter.game = found->facts().name;
  for (const auto& [path, content] : TemplateFiles()) {
    absl::string_view name(path.data(), path.size());
    if (!absl::ConsumePrefix(&name, starter.language + "/")) continue;
    absl::ConsumePrefix(&name, starter.game + "/");
    if (absl::StrContains(name, '/')) continue;
    if (absl::ConsumeSuffix(&name, ".in") &&
        TemplateFiles().contains(
            absl::StrCat(starter.language, "/", starter.game, "/", name))) {
      continue;
    }
    starter.files[std::string(name)].content =
        absl::StrReplaceAll(std::string(content), {{"@GAME@", starter.game}});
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
