#include "client/import/java_build.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/archive/archive.h"
#include "sdk/process/program.h"

namespace botarena::client {
namespace {

namespace fs = std::filesystem;

constexpr char kDebianJars[] = "/usr/share/java/";
constexpr size_t kLargestLibrary = 64 << 20;

struct Library {
  const char* java_package;
  const char* jar;
  const char* debian_package;
  // Otherwise it is needed only by a game that names it.
  bool is_the_engines = true;
};

// The plain guice.jar fails on Java 17.
constexpr Library kLibraries[] = {
    {"com.google.inject", "guice-no-aop.jar", "libguice-java"},
    {"com.google.common", "guava.jar", "libguava-java"},
    {"javax.inject", "atinject-jsr330-api.jar", "libatinject-jsr330-api-java"},
    {"com.google.gson", "gson.jar", "libgoogle-gson-java"},
    {"org.apache.commons.logging", "commons-logging.jar",
     "libcommons-logging-java"},
    {"org.apache.commons.lang3", "commons-lang3.jar", "libcommons-lang3-java",
     false},
    {"org.apache.commons.io", "commons-io.jar", "libcommons-io-java", false},
    {"org.apache.commons.math3", "commons-math3.jar", "libcommons-math3-java",
     false}};

bool AnyFileHolds(const Files& files, const std::string& text) {
  return std::ranges::any_of(files, [&text](const auto& named) {
    return absl::StrContains(named.second.content, text);
  });
}

// The checkout's own jars, and those of Debian that `contents` do not hold.
absl::StatusOr<Files> GatherLibraries(const JavaProject& game,
                                      const Files& contents) {
  Files jars;
  ARENA_ASSIGN_OR_RETURN(Files own, ReadProjectFolder(game.root / "lib"));
  for (auto& [path, file] : own) {
    if (!path.ends_with(".jar") || game.sources.empty()) continue;
    jars["lib/" + fs::path(path).filename().string()] = std::move(file);
  }
  std::vector<std::string> missing;
  for (const Library& library : kLibraries) {
    const std::string folder =
        absl::StrReplaceAll(library.java_package, {{".", "/"}}) + "/";
    const auto held = contents.lower_bound(folder);
    if (held != contents.end() && held->first.starts_with(folder)) continue;
    if (!library.is_the_engines &&
        !AnyFileHolds(game.sources, library.java_package) &&
        !AnyFileHolds(game.contents, folder)) {
      continue;
    }
    absl::StatusOr<std::string> jar =
        ReadFile(fs::path(kDebianJars) / library.jar, kLargestLibrary);
    if (jar.ok()) {
      jars[absl::StrCat("lib/", library.jar)].content = *std::move(jar);
    } else {
      missing.emplace_back(library.debian_package);
    }
  }
  if (missing.empty()) return jars;
  return absl::FailedPreconditionError(absl::StrCat(
      "the game needs Java libraries; get them with `sudo apt install ",
      absl::StrJoin(missing, " "), "`"));
}

// Compiles `roots` and all that they use. `files` has the sources, and the
// classes and the jars under lib/ that they may use.
absl::StatusOr<Files> Compile(Files files,
                              const std::vector<std::string>& roots,
                              Workshop& workshop) {
  for (auto& [path, file] : files) {
    // javac refuses a byte-order mark, and a comment in Latin-1.
    if (path.ends_with(".java"))
      file.content = RepairUtf8(WithoutBom(file.content));
  }
  ARENA_ASSIGN_OR_RETURN(const fs::path folder, workshop.Add(files));
  ARENA_ASSIGN_OR_RETURN(const fs::path classes, workshop.Add({}));
  std::vector<std::string> words = {"javac",     "-J-XX:TieredStopAtLevel=1",
                                    "-encoding", "UTF-8",
                                    "-nowarn",   "-XDstringConcat=inline",
                                    "-Xmaxerrs", "5",
                                    "-cp",       ".:lib/*",
                                    "-d",        classes};
  for (const std::string& root : roots) words.push_back("./" + root);
  ARENA_ASSIGN_OR_RETURN(const ProgramOutput output,
                         workshop.Run(words, folder));
  if (output.exit.succeeded()) return ReadProjectFolder(classes);
  return absl::AbortedError(output.log);
}

// A game's sources often include programs that are no part of its referee.
absl::StatusOr<Files> CompileGame(const JavaProject& game, const Files& files,
                                  Workshop& workshop) {
  std::vector<std::string> entries;
  for (const char* entry :
       {"com/codingame/gameengine/core/RefereeMain.java",
        "com/codingame/game/Referee.java", "com/codingame/game/Player.java"}) {
    if (files.contains(entry)) entries.emplace_back(entry);
  }
  if (entries.empty()) return Files();
  std::vector<std::string> all = entries;
  for (const auto& [path, file] : game.sources) {
    if (path.ends_with(".java") &&
        !absl::StrContains(file.content, "gameengine.runner")) {
      all.push_back(path);
    }
  }
  absl::StatusOr<Files> classes = Compile(files, all, workshop);
  if (absl::IsAborted(classes.status()))
    classes = Compile(files, entries, workshop);
  return classes;
}

}  // namespace

absl::Status CheckJdk() {
  for (const char* tool : {"java", "javac", "jar"}) {
    if (child::FindProgram(tool).ok()) continue;
    return absl::FailedPreconditionError(absl::StrCat(
        "there is no ", tool,
        " in PATH; get a JDK with `sudo apt install default-jdk-headless`"));
  }
  return absl::OkStatus();
}

absl::StatusOr<Files> CompileJava(const Files& sources, Workshop& workshop) {
  std::vector<std::string> roots;
  for (const auto& [path, file] : sources) roots.push_back(path);
  return Compile(sources, roots, workshop);
}

absl::StatusOr<Files> BuildReferee(const JavaProject& game,
                                   const JavaProject& engine,
                                   Workshop& workshop) {
  Files contents = game.contents;
  contents.insert(engine.contents.begin(), engine.contents.end());
  // view/ lies beside the jar, and a signature would no longer fit.
  std::erase_if(contents, [](const auto& named) {
    const std::string& path = named.first;
    return path.starts_with("view/") ||
           (path.starts_with("META-INF/") &&
            !path.starts_with("META-INF/services/"));
  });
  ARENA_ASSIGN_OR_RETURN(Files built, GatherLibraries(game, contents));
  Files files = built;
  for (const Files* part :
       {&game.sources, &engine.sources, &std::as_const(contents)}) {
    files.insert(part->begin(), part->end());
  }
  ARENA_ASSIGN_OR_RETURN(Files jar, CompileGame(game, files, workshop));
  jar.merge(contents);
  ARENA_ASSIGN_OR_RETURN(built["game.jar"].content, ZipFiles(jar));
  return built;
}

}  // namespace botarena::client
