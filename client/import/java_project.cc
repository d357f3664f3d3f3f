#include "client/import/java_project.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/program.h"

namespace botarena::client {
namespace {

namespace fs = std::filesystem;

constexpr char kRefereeClass[] = "com/codingame/game/Referee";
constexpr char kEngineClass[] = "com/codingame/gameengine/core/RefereeMain";
constexpr char kHowToGetEngine[] =
    "get it with `git clone "
    "https://github.com/CodinGame/codingame-game-engine`, and name that folder "
    "with --engine";

bool HasClass(const JavaProject& project, const std::string& name) {
  return project.sources.contains(name + ".java") ||
         project.contents.contains(name + ".class");
}

// The JDK's tool unpacks it, since many jars hold some file twice.
absl::StatusOr<Files> ReadJar(const fs::path& jar, Workshop& workshop) {
  ARENA_ASSIGN_OR_RETURN(const fs::path folder, workshop.Add({}));
  std::error_code error;
  ARENA_ASSIGN_OR_RETURN(
      const ProgramOutput output,
      workshop.Run({"jar", "xf", fs::absolute(jar, error)}, folder));
  ARENA_ASSIGN_OR_RETURN(Files files, ReadProjectFolder(folder));
  if (output.exit.succeeded() && !files.empty()) return files;
  return Invalid(Printable(jar.string()), " is no jar, or a damaged one");
}

// The folders that have src/main in them, from `top` down.
std::vector<fs::path> FindModules(const fs::path& top) {
  std::vector<fs::path> modules;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(top, fs::directory_options::skip_permission_denied, error),
       end;
       entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name == "src" && fs::is_directory(entry->path() / "main", error)) {
      modules.push_back(entry->path().parent_path());
    }
    if (name.starts_with('.') || name == "src" || name == "node_modules" ||
        entry.depth() == 3) {
      entry.disable_recursion_pending();
    }
  }
  std::ranges::sort(modules);
  return modules;
}

absl::Status AddModule(const fs::path& module, JavaProject& project) {
  ARENA_ASSIGN_OR_RETURN(Files sources,
                         ReadProjectFolder(module / "src/main/java"));
  ARENA_ASSIGN_OR_RETURN(Files resources,
                         ReadProjectFolder(module / "src/main/resources"));
  project.sources.merge(sources);
  project.contents.merge(resources);
  return absl::OkStatus();
}

absl::StatusOr<JavaProject> ReadGameJar(const fs::path& jar,
                                        Workshop& workshop) {
  JavaProject game;
  ARENA_ASSIGN_OR_RETURN(game.contents, ReadJar(jar, workshop));
  if (!HasClass(game, kRefereeClass)) {
    return Invalid(
        Printable(jar.string()), " has no ", kRefereeClass,
        ".class; a referee that speaks ###Input needs no import, but "
        "protocol = \"brutaltester\" in a game.toml");
  }
  // Maven leaves its jar in target/.
  std::error_code error;
  game.root = fs::canonical(jar, error);
  const fs::path beside = game.root.parent_path();
  for (const fs::path& folder : {beside.parent_path(), beside}) {
    if (fs::exists(folder / "config/config.ini", error)) game.root = folder;
  }
  return game;
}

absl::StatusOr<JavaProject> ReadEngine(const fs::path& path,
                                       Workshop& workshop) {
  JavaProject engine;
  std::error_code error;
  std::vector<fs::path> jars;
  if (fs::is_regular_file(path, error)) jars.push_back(path);
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    if (entry.path().extension() == ".jar") jars.push_back(entry.path());
  }
  for (const fs::path& jar : jars) {
    ARENA_ASSIGN_OR_RETURN(Files files, ReadJar(jar, workshop));
    engine.contents.merge(files);
  }
  for (const fs::path& module : FindModules(path)) {
    ARENA_RETURN_IF_ERROR(AddModule(module, engine));
  }
  return engine;
}

// The text from the first `before` to the next `after`; empty if there is none.
absl::string_view Between(absl::string_view text, absl::string_view before,
                          absl::string_view after) {
  const size_t start = text.find(before);
  if (start == text.npos) return {};
  text.remove_prefix(start + before.size());
  return text.substr(0, text.find(after));
}

// Such as "4.5.0". It is empty if pom.xml does not say.
std::string EngineVersionOf(const JavaProject& game) {
  std::string pom;
  const std::string text =
      ReadFile(game.root / "pom.xml", kMaxFileBytes).value_or("");
  for (const absl::string_view piece : absl::StrSplit(text, "-->")) {
    absl::StrAppend(&pom, piece.substr(0, piece.find("<!--")));
  }
  absl::string_view version =
      Between(Between(pom, ">com.codingame.gameengine<", "</dependency>"),
              "<version>", "<");
  if (absl::ConsumePrefix(&version, "${") &&
      absl::ConsumeSuffix(&version, "}")) {
    version = Between(pom, absl::StrCat("<", version, ">"), "<");
  }
  return CheckName("version", version).ok() ? std::string(version) : "";
}

// It is empty if `checkout` has no tag of that version.
absl::StatusOr<JavaProject> ReadTaggedEngine(const fs::path& checkout,
                                             const std::string& version,
                                             Workshop& workshop) {
  if (version.empty() || !child::FindProgram("git").ok()) return JavaProject();
  ARENA_ASSIGN_OR_RETURN(const fs::path folder, workshop.Add({}));
  std::error_code error;
  ARENA_ASSIGN_OR_RETURN(
      const ProgramOutput output,
      workshop.Run({"git", "-C", fs::absolute(checkout, error), "archive",
                    "--output", folder / "engine.zip", "v" + version},
                   folder));
  if (!output.exit.succeeded()) return JavaProject();
  ARENA_RETURN_IF_ERROR(
      workshop.Run({"jar", "xf", "engine.zip"}, folder).status());
  return ReadEngine(folder, workshop);
}

}  // namespace

absl::StatusOr<JavaProject> ReadGameProject(const fs::path& path,
                                            Workshop& workshop) {
  std::error_code error;
  if (fs::is_regular_file(path, error)) return ReadGameJar(path, workshop);
  const std::string name = Printable(path.string());
  if (!fs::is_directory(path, error)) {
    return Invalid(
        name,
        " is no folder or jar; clone the game's repository, and name that");
  }
  std::vector<fs::path> games = FindModules(fs::canonical(path, error));
  std::erase_if(games, [&error](const fs::path& module) {
    return !fs::exists(
        module / "src/main/java" / absl::StrCat(kRefereeClass, ".java"), error);
  });
  if (games.empty()) {
    return Invalid(name, " has no src/main/java/", kRefereeClass,
                   ".java, so it is no game of CodinGame's SDK in Java; one in "
                   "another language is imported from its built jar");
  }
  if (games.size() > 1 && games[0] != fs::canonical(path, error)) {
    return Invalid(name, " holds several games; name one, such as ",
                   Printable(games[0].string()));
  }
  JavaProject game = {.root = games[0]};
  ARENA_RETURN_IF_ERROR(AddModule(game.root, game));
  return game;
}

absl::StatusOr<std::vector<JavaProject>> ReadEngines(fs::path path,
                                                     const JavaProject& game,
                                                     Workshop& workshop) {
  std::error_code error;
  if (path.empty()) {
    if (HasClass(game, kEngineClass)) return std::vector<JavaProject>(1);
    path = game.root.parent_path() / "codingame-game-engine";
    if (!fs::exists(path, error)) {
      return Invalid("the game needs CodinGame's engine; ", kHowToGetEngine);
    }
  }
  std::vector<JavaProject> engines(2);
  ARENA_ASSIGN_OR_RETURN(
      engines[0], ReadTaggedEngine(path, EngineVersionOf(game), workshop));
  ARENA_ASSIGN_OR_RETURN(engines[1], ReadEngine(path, workshop));
  std::erase_if(engines, [](const JavaProject& engine) {
    return !HasClass(engine, kEngineClass);
  });
  if (!engines.empty()) return engines;
  return Invalid(Printable(path.string()), " is not CodinGame's engine; ",
                 kHowToGetEngine);
}

}  // namespace botarena::client
