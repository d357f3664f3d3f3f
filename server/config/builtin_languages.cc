// How the built-in languages are built and run. The longer builds are scripts
// in server/worker/kit/tools.
#include "absl/strings/str_cat.h"
#include "server/config/languages.h"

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

// A build by one of the kit's scripts. It begins with `probe`, a harmless call
// of the compiler, since a job goes to a worker by its first word.
std::string ScriptedBuild(absl::string_view probe, const auto&... script) {
  return absl::StrCat(probe, " >/dev/null 2>&1; sh /kit/tools/", script...);
}

// `compiler` is given fewer and fewer of the sources, until they build.
std::string NarrowingBuild(absl::string_view probe, const auto&... compiler) {
  return ScriptedBuild(probe, "build_narrowing.sh '", compiler...,
                       "' {mains} -- {sources}");
}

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
      .variations = {
          {.when = Variation::kProject,
           .build = ScriptedBuild(tool + " --version",
                                  "build_native.sh {program} '", compiler, "' ",
                                  libraries, " {mains} -- {sources}")}}};
}

// Only the main file must compile, since another may never be imported.
Language PythonLanguage(std::string name, const std::string& python) {
  const std::string compile =
      python + " -m compileall -f --invalidation-mode unchecked-hash";
  return {.name = std::move(name),
          .extensions = {".py"},
          .build =
              absl::StrCat(compile, " -qq {sources}; ", compile, " -q {mains}"),
          .run = python + " {main}",
          .variations = {{.when = Variation::kPackage,
                          .run = python + " /kit/tools/run_module.py {main}"}}};
}

}  // namespace

std::vector<Language> BuiltinLanguages(int memory_mb) {
  // A runtime sees the whole host's memory, and would collect garbage too late.
  const int heap_mb = memory_mb * 3 / 4;
  const std::string java = absl::StrCat(
      "java -Xmx", heap_mb, "m -Xss8m -XX:+UseSerialGC -XX:-UsePerfData");
  const std::string node = absl::StrCat("node --max-old-space-size=", heap_mb);
  const Variation with_tsc = {
      Variation::kBundled,
      ScriptedBuild("tsc --version", "build_typescript.sh {main}"),
      node + " .compiled"};
  return {
      NativeLanguage("c", {".c"}, "gcc", "gnu17", "-lm"),
      NativeLanguage("c++", {".cc", ".cpp", ".cxx", ".c"}, "g++", "gnu++20",
                     "@/kit/cxx-flags"),
      PythonLanguage("python", "/usr/bin/python3"),
      PythonLanguage("pypy", "pypy3"),
      {.name = "java",
       .extensions = {".java"},
       .main_has = "void main",
       .build = kJavaBuild,
       .run = java + " -cp .classes:.:src/main/resources @.classes/main"},
      {.name = "kotlin",
       .extensions = {".kt"},
       .main_has = "fun main",
       .build = NarrowingBuild("kotlinc -h", "sh /kit/tools/compile_kotlin.sh"),
       .run = java + " -jar .bot.jar"},
      {.name = "javascript",
       .extensions = {".js", ".mjs", ".cjs"},
       .build = "node --check {main}",
       .run = node + " {main}",
       .variations = {with_tsc}},
      {.name = "typescript",
       .extensions = {".ts"},
       .build = with_tsc.build,
       .run = with_tsc.run},
      {.name = "rust",
       .extensions = {".rs"},
       .main_has = "fn main",
       .build =
           ScriptedBuild("rustc --version", "build_rust.sh {program} {main}"),
       .run = "{program}"},
      {.name = "go",
       .extensions = {".go"},
       .main_has = "func main(",
       .build = ScriptedBuild("go version", "build_go.sh {program} {main}"),
       .run = "{program}"},
      {.name = "c#",
       .extensions = {".cs"},
       .main_has = " Main(",
       .build = NarrowingBuild("dotnet --list-sdks",
                               "sh /kit/tools/compile_dotnet.sh ", heap_mb),
       .run = "dotnet .bot.dll",
       .variations = {{Variation::kToolsMissing,
                       NarrowingBuild("mcs --version",
                                      "mcs -optimize -unsafe -warn:0 "
                                      "-r:System.Numerics -out:.bot.exe"),
                       "mono .bot.exe"}}}};
}

}  // namespace botarena::server
