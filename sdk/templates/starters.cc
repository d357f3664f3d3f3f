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

absl::StatusOr<std::string> FindLanguage(absl::string_view written) {
  std::set<std::string> languages;
  for (const auto& [path, content] : TemplateFiles()) {
    languages.emplace(path.substr(0, path.find('/')));
  }
  const std::string name =
      absl::StrReplaceAll(absl::AsciiStrToLower(written), {{"c++", "cpp"}});
  if (languages.contains(name)) return name;
  return UnknownName("language", written, {languages.begin(), languages.end()});
}

}  // namespace

absl::StatusOr<Starter> FindStarter(absl::string_view language,
                                    absl::string_view game) {
  Starter starter;
  ARENA_ASSIGN_OR_RETURN(starter.language, FindLanguage(language));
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

}  // namespace botarena
