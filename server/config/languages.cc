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

// If the sources do not compile together, javac finds those that the main file
// needs. A class need not be named after its file, so javap is asked which has
// main.
constexpr char kJavaBuild[] = R"sh(
javac -encoding UTF-8 -J-Xmx512m -d .classes {sources} 2>/dev/null
if [ $? != 0 ]; then
  javac -encoding UTF-8 -J-Xmx512m -d .classes -sourcepath "$(find . -type d -printf %p:)" {main}
fi &&
find .classes -name '*.class' -exec javap {} + | FILE=$(basename {main}) awk '
  /^Compiled from/ { ours = index($0, "\"" ENVIRON["FILE"] "\"") }
  /^[a-z]/ { for (i = 1; i < NF; i++) if ($i ~ /^(class|interface)$/) name = $(i + 1) }
  ours && /public static .*void main\(/ { print name > ".classes/main"; found = 1; exit }
  END { if (!found) print ENVIRON["FILE"] " has no public static void main"; exit !found }')sh";

// Its project_build begins with the compiler too, since a job goes to a worker
// by that word.
Language NativeLanguage(std::string name, std::vector<std::string> extensions,
                        const std::string& tool, const std::string& standard,
                        const std::string& libraries) {
  const std::string compiler =
      absl::StrCat(tool, " -std=", standard, " -O2 -pthread -I. -Iinclude");
  return {
      .name = std::move(name),
      .extensions = std::move(extensions),
      .main_has = " main(",
      .build = absl::StrCat(compiler, " -o {program} {sources} ", libraries),
      .run = "{program}",
      .project_build = absl::StrCat(
          tool,
          " --version >/dev/null && sh /kit/tools/build_native.sh {program} '",
          compiler, "' ", libraries, " {mains} -- {sources}")};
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
  if (section.Any("build") != nullptr) language.project_build.clear();
  if (section.Any("run") != nullptr) language.package_run.clear();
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

std::vector<Language> BuiltinLanguages() {
  return {
      NativeLanguage("c", {".c"}, "gcc", "gnu17", "-lm"),
      NativeLanguage("c++", {".cc", ".cpp", ".cxx", ".c"}, "g++", "gnu++20",
                     "@/kit/cxx-flags"),
      // Only the main file must compile, since another may never be imported.
      {.name = "python",
       .extensions = {".py"},
       .build = "/usr/bin/python3 -m compileall -qq -f --invalidation-mode "
                "unchecked-hash {sources}; "
                "/usr/bin/python3 -m compileall -q -f --invalidation-mode "
                "unchecked-hash {mains}",
       .run = "/usr/bin/python3 {main}",
       .package_run = "/usr/bin/python3 /kit/tools/run_module.py {main}"},
      {.name = "java",
       .extensions = {".java"},
       .main_has = "void main",
       .build = kJavaBuild,
       .run = "java -Xmx256m -Xss8m -XX:+UseSerialGC -XX:-UsePerfData "
              "-cp .classes:.:src/main/resources @.classes/main"},
      {.name = "javascript",
       .extensions = {".js", ".mjs", ".cjs"},
       .build = "node --check {main}",
       .run = "node --require /kit/tools/codingame_globals.cjs {main}"},
      {.name = "rust",
       .extensions = {".rs"},
       .main_has = "fn main",
       .build = "rustc --edition 2021 -O -C strip=debuginfo --crate-name bot "
                "-o {program} {main}",
       .run = "{program}"}};
}

absl::StatusOr<std::vector<Language>> ReadLanguages(
    std::vector<Section>& sections) {
  std::vector<Language> builtins = BuiltinLanguages();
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

}  // namespace botarena::server
