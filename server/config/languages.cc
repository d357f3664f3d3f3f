#include "server/config/languages.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/toml/section.h"
#include "sdk/process/shell_words.h"

namespace botarena::server {
namespace {

Tools ToolsOf(const Language& language) {
  work::Recipe recipe;
  recipe.set_build(language.build);
  recipe.set_run(language.run);
  return ToolsToBuild(recipe);
}

absl::Status ReadExtensions(const std::vector<std::string>& written,
                            Language& language) {
  language.extensions.clear();
  for (const std::string& text : written) {
    const absl::string_view letters = absl::StripPrefix(text, ".");
    if (letters.empty() || letters.find_first_of("./* ") != letters.npos) {
      return Invalid("an extension is written as \".go\", not ", Quoted(text));
    }
    language.extensions.push_back("." + absl::AsciiStrToLower(letters));
  }
  return absl::OkStatus();
}

// Changes only what the section gives.
absl::Status ReadLanguage(Section& section, Language& language) {
  const auto extensions = section.Texts("extensions");
  language.main_has = section.Text("main_has").value_or(language.main_has);
  language.build = section.Text("build").value_or(language.build);
  language.run = section.Text("run").value_or(language.run);
  ARENA_RETURN_IF_ERROR(section.Finish());
  std::erase_if(language.variations, [&section](const Variation& it) {
    return (!it.build.empty() && section.Any("build") != nullptr) ||
           (!it.run.empty() && section.Any("run") != nullptr);
  });
  if (extensions) {
    ARENA_RETURN_IF_ERROR(
        section.At("extensions", ReadExtensions(*extensions, language)));
  }
  if (language.name.empty() || language.extensions.empty() ||
      language.run.empty()) {
    return section.At("", Invalid("a language needs name, extensions and run"));
  }
  return section.At("run", child::SplitWords(language.run).status());
}

}  // namespace

void Language::VaryFor(Variation::Case when) {
  const auto found = std::ranges::find(variations, when, &Variation::when);
  if (found == variations.end()) return;
  if (!found->build.empty()) build = found->build;
  if (!found->run.empty()) run = found->run;
}

absl::StatusOr<std::vector<Language>> ReadLanguages(
    std::vector<Section>& sections, int memory_mb) {
  std::vector<Language> builtins = BuiltinLanguages(memory_mb);
  std::vector<Language> languages;
  std::set<std::string> seen;
  for (Section& section : sections) {
    const std::string name =
        absl::AsciiStrToLower(section.Text("name").value_or(""));
    if (!seen.insert(name).second) {
      return section.At("name",
                        Invalid("a second language named ", Quoted(name)));
    }
    const auto builtin = std::ranges::find(builtins, name, &Language::name);
    ARENA_RETURN_IF_ERROR(
        ReadLanguage(section, builtin != builtins.end()
                                  ? *builtin
                                  : languages.emplace_back(Language{name})));
  }
  languages.insert(languages.end(), builtins.begin(), builtins.end());
  return languages;
}

std::vector<Language> FitToWorkers(std::vector<Language> languages,
                                   const Toolboxes& toolboxes) {
  const auto is_installed = [&toolboxes](const Language& language) {
    return WhyNoWorker(toolboxes, ToolsOf(language)).empty();
  };
  for (Language& language : languages) {
    if (is_installed(language)) continue;
    Language other = language;
    other.VaryFor(Variation::kToolsMissing);
    if (is_installed(other)) language = std::move(other);
  }
  return languages;
}

std::vector<v1::Language> InstalledLanguages(
    const std::vector<Language>& languages, const Toolboxes& toolboxes) {
  std::vector<v1::Language> installed;
  for (const Language& language : FitToWorkers(languages, toolboxes)) {
    Toolboxes able = toolboxes;
    std::erase_if(able, [tools = ToolsOf(language)](const auto& toolbox) {
      return !toolbox->Has(tools);
    });
    if (able.empty()) continue;
    installed.emplace_back().set_name(language.name);
    for (const Library& library : kLibraries) {
      Tools tools = {library.tool()};
      if (library.language == "rust") tools.emplace_back("cargo");
      const auto has_it = [&tools](const auto& it) { return it->Has(tools); };
      if (library.language == language.name &&
          std::ranges::all_of(able, has_it))
        installed.back().add_libraries(std::string(library.name));
    }
  }
  return installed;
}

}  // namespace botarena::server
