#include "server/api/uploads/recipe.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/api/uploads/detection.h"
#include "server/api/uploads/manifest.h"
#include "server/api/uploads/projects.h"

namespace botarena::server {
namespace {

// Workers refuse a longer command.
constexpr size_t kLongestCommand = 64 << 10;

std::string Normalised(absl::string_view name) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(name));
}

// One word of a command, which is neither an option nor anything to expand.
std::string AsShellWord(const std::string& path) {
  return absl::StrCat("'./", absl::StrReplaceAll(path, {{"'", "'\\''"}}), "'");
}

absl::Status NoLanguage(const std::vector<Language>& languages) {
  std::set<std::string> extensions;
  for (const Language& language : languages) {
    extensions.insert(language.extensions.begin(), language.extensions.end());
  }
  return Invalid("cannot tell the language, as no file ends in ",
                 absl::StrJoin(extensions, " "),
                 "; for another, send a folder or a zip or tar archive whose "
                 "bot.toml gives `run`");
}

absl::StatusOr<Language> FindLanguage(const std::vector<Language>& languages,
                                      const std::string& name) {
  std::vector<std::string> names;
  for (const Language& language : languages) {
    if (language.name == Normalised(name)) return language;
    names.push_back(language.name);
  }
  return WithContext("bot.toml", UnknownName("language", name, names));
}

absl::StatusOr<Language> ChooseLanguage(const std::vector<Language>& languages,
                                        const Manifest& manifest,
                                        const Files& files) {
  if (manifest.language) return FindLanguage(languages, *manifest.language);
  std::vector<const Language*> likely = LikelyLanguages(languages, files);
  if (manifest.main) {
    const Files main = {{*manifest.main, {}}};
    if (likely.size() != 1 || SourcesIn(*likely[0], main).empty()) {
      likely = LikelyLanguages(languages, main);
    }
  }
  if (likely.size() == 1) return *likely[0];
  if (manifest.run && (manifest.build || likely.empty())) {
    return Language{.name = "other"};
  }
  if (likely.empty()) return NoLanguage(languages);
  return Invalid("cannot tell whether the bot is in ", likely[0]->name,
                 " or in ", likely[1]->name,
                 "; say so in bot.toml, such as language = \"", likely[0]->name,
                 "\"");
}

std::vector<std::string> MainsOf(const Language& language,
                                 const Manifest& manifest, const Files& files) {
  return manifest.main ? std::vector{*manifest.main}
                       : LikelyMains(language, files);
}

std::string AsShellWords(std::vector<std::string> paths) {
  std::ranges::transform(paths, paths.begin(), AsShellWord);
  return absl::StrJoin(paths, " ");
}

absl::StatusOr<std::string> ChooseMain(const Language& language,
                                       const Manifest& manifest,
                                       const Files& files) {
  const std::vector<std::string> likely = MainsOf(language, manifest, files);
  if (likely.size() == 1) return likely[0];
  if (likely.empty()) {
    return Invalid("there is no ", language.name, " file to start in");
  }
  return Invalid("cannot tell whether the bot starts in ", Printable(likely[0]),
                 " or in ", Printable(likely[1]), "; call that file main",
                 language.extensions[0],
                 ", or say so in bot.toml, such as main = ", Quoted(likely[0]));
}

// A file that bot.toml may name keeps its name.
absl::Status FixSources(const Language& language, const Manifest& manifest,
                        Files& files) {
  for (const std::string& path : SourcesIn(language, files)) {
    std::string& text = files.at(path).content;
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
      return Invalid(Printable(path), " is UTF-16; save it as UTF-8");
    }
    text = std::string(WithoutBom(text));

    if (manifest.build || manifest.run || manifest.main == path) continue;
    const size_t dot = path.rfind('.');
    const std::string fixed =
        path.substr(0, dot) + Normalised(path.substr(dot));
    if (files.contains(fixed)) continue;
    auto file = files.extract(path);
    file.key() = fixed;
    files.insert(std::move(file));
  }
  return absl::OkStatus();
}

// "./bot", unless a folder has that name.
std::string ProgramPath(const Files& files) {
  const auto next = files.lower_bound("bot/");
  return next != files.end() && next->first.starts_with("bot/") ? "./bot.bin"
                                                                : "./bot";
}

absl::StatusOr<std::string> ExpandCommand(const std::string& pattern,
                                          const Language& language,
                                          const Manifest& manifest,
                                          const Files& files) {
  std::string main;
  if (absl::StrContains(pattern, "{main}")) {
    ARENA_ASSIGN_OR_RETURN(main, ChooseMain(language, manifest, files));
  }
  std::string command = absl::StrReplaceAll(
      pattern, {{"{main}", AsShellWord(main)},
                {"{mains}", AsShellWords(MainsOf(language, manifest, files))},
                {"{sources}", AsShellWords(SourcesIn(language, files))},
                {"{program}", ProgramPath(files)}});
  if (command.size() > kLongestCommand) {
    return Invalid(
        "there are too many source files for one command; give "
        "`build` in bot.toml");
  }
  if (RepairUtf8(command) != command || absl::StrContains(command, '\0')) {
    return Invalid("a command is not UTF-8 text: ", Printable(command));
  }
  return command;
}

}  // namespace

absl::StatusOr<std::string> FindProtocol(const Game& game,
                                         const std::string& protocol) {
  std::vector<std::string> names = {kJsonProtocol};
  for (const TextProtocol& text : game.facts().protocols) {
    names.push_back(text.name);
  }
  if (std::ranges::count(names, Normalised(protocol)) > 0)
    return Normalised(protocol);
  return UnknownName("protocol of " + game.facts().name, protocol, names);
}

absl::StatusOr<work::Recipe> MakeRecipe(const std::vector<Language>& languages,
                                        const Game& game,
                                        const std::string& protocol,
                                        Files& files) {
  ARENA_ASSIGN_OR_RETURN(Manifest manifest, ReadManifest(files));
  if (manifest.main) {
    ARENA_ASSIGN_OR_RETURN(manifest.main,
                           WithContext("bot.toml", CleanPath(*manifest.main)));
    if (!files.contains(*manifest.main)) {
      return Invalid("bot.toml: there is no file ", Quoted(*manifest.main));
    }
  }
  ARENA_ASSIGN_OR_RETURN(Language language,
                         ChooseLanguage(languages, manifest, files));
  ARENA_RETURN_IF_ERROR(FixSources(language, manifest, files));

  language = FitToProject(language, files, MainsOf(language, manifest, files));
  work::Recipe recipe;
  recipe.set_language(language.name);
  ARENA_ASSIGN_OR_RETURN(
      *recipe.mutable_protocol(),
      protocol.empty()
          ? WithContext("bot.toml",
                        FindProtocol(game, manifest.protocol.value_or(
                                               game.facts().default_protocol)))
          : FindProtocol(game, protocol));
  ARENA_ASSIGN_OR_RETURN(*recipe.mutable_build(),
                         ExpandCommand(manifest.build.value_or(language.build),
                                       language, manifest, files));
  ARENA_ASSIGN_OR_RETURN(*recipe.mutable_run(),
                         ExpandCommand(manifest.run.value_or(language.run),
                                       language, manifest, files));
  return recipe;
}

}  // namespace botarena::server
