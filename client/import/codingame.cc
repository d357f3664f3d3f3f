#include "client/import/codingame.h"

#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/import/game_config.h"
#include "client/import/graphics.h"
#include "client/import/java_build.h"
#include "client/support/output.h"
#include "embedded/ImportFiles.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/own_games/game_file.h"

namespace botarena::client {
namespace {

namespace fs = std::filesystem;

// The most leagues that a game is taken to have if its config/ is not at hand.
constexpr int kUnknownLeagues = 20;

std::string TomlString(const std::string& text) {
  return nlohmann::json(text).dump();
}

// A public class must be in a file of its name.
std::string JavaFileFor(const std::string& source) {
  for (absl::string_view line : absl::StrSplit(source, '\n')) {
    if (!absl::ConsumePrefix(&line, "public class ")) continue;
    return absl::StrCat(line.substr(0, line.find_first_of(" {<\r/")), ".java");
  }
  return "Boss.java";
}

class Importer {
 public:
  Importer(JavaProject game, std::vector<JavaProject> engines,
           Workshop& workshop)
      : game_(std::move(game)),
        engines_(std::move(engines)),
        workshop_(workshop) {}

  absl::StatusOr<Files> Run() {
    ARENA_ASSIGN_OR_RETURN(Files config,
                           ReadProjectFolder(game_.root / "config"));
    if (config.empty()) config = FilesUnder(game_.contents, "config");
    knows_leagues_ = !config.empty();
    if (!knows_leagues_) {
      Note(
          "the game has no config/ folder, so set its seats and its highest "
          "league in game.toml");
    }
    ARENA_ASSIGN_OR_RETURN(config_, ReadGameConfig(config));
    ARENA_ASSIGN_OR_RETURN(const JavaProject* engine, AddReferee());
    ARENA_RETURN_IF_ERROR(AddOwnFiles());
    ARENA_RETURN_IF_ERROR(AddGraphics(*engine));
    ARENA_RETURN_IF_ERROR(AddStarters());
    Add("rules", config_.rules);
    Add("levels", config_.levels);
    for (const GameConfig::Boss& boss : config_.bosses)
      ARENA_RETURN_IF_ERROR(AddBoss(boss));
    folder_[kGameFileName].content = WriteGameFile();
    return std::move(folder_);
  }

 private:
  void Add(const std::string& folder, const Files& files) {
    for (const auto& [path, file] : files)
      folder_.emplace(absl::StrCat(folder, "/", path), file);
  }

  // Returns the engine that it was built with.
  absl::StatusOr<const JavaProject*> AddReferee() {
    absl::Status failure;
    for (const JavaProject& engine : engines_) {
      absl::StatusOr<Files> built = BuildReferee(game_, engine, workshop_);
      failure.Update(built.status());
      if (absl::IsAborted(built.status())) continue;
      ARENA_ASSIGN_OR_RETURN(folder_, std::move(built));
      return &engine;
    }
    NoteLog("javac", failure.message());
    return absl::AbortedError(
        "the game does not compile. It may need the version of the engine that "
        "its pom.xml names, which a whole clone of the engine has, or a "
        "further library, whose jar can go in its lib/ "
        "folder. A jar that Maven has built can be imported too");
  }

  absl::Status AddOwnFiles() {
    for (const auto& [path, content] : ImportFiles())
      folder_[std::string(path)].content = content;
    constexpr char kHost[] = "WarmReferee.java";
    ARENA_ASSIGN_OR_RETURN(
        const Files classes,
        CompileJava({{kHost, folder_.at(kHost)}}, workshop_));
    Add("host", classes);
    folder_[absl::StrCat("host/", kHost)] = folder_.extract(kHost).mapped();
    return absl::OkStatus();
  }

  absl::Status AddGraphics(const JavaProject& engine) {
    const absl::StatusOr<Files> view = GatherGraphics(game_, engine, workshop_);
    if (view.ok()) Add("view", *view);
    if (!absl::IsFailedPrecondition(view.status())) return view.status();
    Note(absl::StrCat("the game's graphics are left out: ",
                      view.status().message()));
    std::erase_if(folder_, [](const auto& named) {
      return named.first.starts_with("view/");
    });
    return absl::OkStatus();
  }

  absl::Status AddStarters() {
    const std::map<std::string, std::string> languages = {{".c", "c"},
                                                          {".cpp", "cpp"},
                                                          {".java", "java"},
                                                          {".py", "python"},
                                                          {".rs", "rust"}};
    ARENA_ASSIGN_OR_RETURN(const Files starters,
                           ReadProjectFolder(game_.root / "starterAIs"));
    std::map<std::string, Files> firsts;
    for (const auto& [path, file] : starters) {
      const auto language = languages.find(fs::path(path).extension());
      if (language != languages.end())
        firsts.try_emplace(language->second,
                           Files{{fs::path(path).filename(), file}});
    }
    for (const auto& [language, files] : firsts)
      Add("starters/" + language, files);
    return absl::OkStatus();
  }

  absl::Status AddBoss(const GameConfig::Boss& boss) {
    const std::string stem = "bots/" + boss.name;
    std::string command;
    if (boss.extension.starts_with(".py")) {
      folder_[stem + ".py"].content = boss.source;
      command = absl::StrCat("python3 ", stem, ".py");
    } else if (boss.extension == ".cpp" || boss.extension == ".cc") {
      ARENA_ASSIGN_OR_RETURN(command, AddCppBoss(stem, boss.source));
    } else if (boss.extension == ".java") {
      ARENA_ASSIGN_OR_RETURN(command, AddJavaBoss(stem, boss.source));
    }
    if (command.empty()) {
      Note(absl::StrCat(boss.name, Printable(boss.extension),
                        " is left out: it is in none of Python, Java and C++, "
                        "or does not compile"));
    } else {
      absl::StrAppend(&bots_, boss.name, " = ", TomlString(command), "\n");
    }
    return absl::OkStatus();
  }

  // Each of these two returns its command, which is empty if it does not
  // compile.
  absl::StatusOr<std::string> AddCppBoss(const std::string& program,
                                         const std::string& source) {
    const std::string path = program + ".cpp";
    ARENA_ASSIGN_OR_RETURN(const fs::path folder,
                           workshop_.Add({{path, {source}}}));
    const std::vector<std::string> build = {"g++", "-O2",   "-std=c++20",
                                            "-o",  program, path};
    const absl::StatusOr<ProgramOutput> output = workshop_.Run(build, folder);
    if (!output.ok() || !output->exit.succeeded()) return "";
    folder_[path].content = source;
    builds_.push_back(absl::StrJoin(build, " "));
    return program;
  }

  absl::StatusOr<std::string> AddJavaBoss(const std::string& folder,
                                          const std::string& source) {
    const absl::StatusOr<Files> classes =
        CompileJava({{JavaFileFor(source), {source}}}, workshop_);
    if (absl::IsAborted(classes.status())) return "";
    ARENA_RETURN_IF_ERROR(classes.status());
    for (const auto& [path, file] : *classes) {
      // A class file names each method, after its length, and each signature.
      if (!absl::StrContains(file.content, "\x04main") ||
          !absl::StrContains(file.content, "([Ljava/lang/String;)V")) {
        continue;
      }
      Add(folder, *classes);
      return absl::StrCat(
          "java -XX:+UseSerialGC -XX:-UsePerfData -cp ", folder, " ",
          Printable(absl::StrReplaceAll(path, {{"/", "."}, {".class", ""}})));
    }
    return "";
  }

  std::string WriteGameFile() const {
    const bool is_solo = config_.most_seats == 1;
    std::string text = "version = 1\n";
    const auto add = [&text](const char* key, const std::string& value) {
      if (!value.empty())
        absl::StrAppend(&text, key, " = ", TomlString(value), "\n");
    };
    add("summary", config_.title);
    add("protocol", "codingame");
    add("referee", absl::StrCat("java @java.options -Dgame.mode=",
                                is_solo ? "solo" : "multi",
                                " -Dleague.level={league} -cp "
                                "host:game.jar:lib/*:. WarmReferee game.jar"));
    add("build", absl::StrJoin(builds_, " && "));
    absl::StrAppend(&text, "reuse = true\nseats = [", config_.fewest_seats,
                    ", ", config_.most_seats,
                    "]\nframes_per_second = ", 2 * config_.fewest_seats, "\n");
    if (is_solo) {
      add("criteria", config_.criteria);
      add("levels", config_.levels.empty() ? "" : "levels");
      if (!config_.higher_is_better) text += "higher_is_better = false\n";
    }
    add("rules", config_.rules.empty() ? "" : "rules/index.html");
    add("renderer",
        folder_.contains("view/arena.html") ? "view/arena.html" : "");
    absl::StrAppend(&text,
                    "# If every seat is told all that the view shows, make "
                    "this true, and running matches can be watched.\n"
                    "hides_nothing = false\n\n[options]\nleague = { default = ",
                    config_.leagues, ", min = 1, max = ",
                    knows_leagues_ ? config_.leagues : kUnknownLeagues,
                    ", help = \"the league whose rules hold\" }\n");
    if (!bots_.empty()) absl::StrAppend(&text, "\n[bots]\n", bots_);
    return text;
  }

  const JavaProject game_;
  const std::vector<JavaProject> engines_;
  Workshop& workshop_;
  GameConfig config_;
  bool knows_leagues_ = false;
  Files folder_;
  // The lines under [bots], and the commands that build them.
  std::string bots_;
  std::vector<std::string> builds_;
};

}  // namespace

absl::StatusOr<Files> ImportCodinGame(const fs::path& repository,
                                      const fs::path& engine,
                                      std::stop_token stop) {
  ARENA_RETURN_IF_ERROR(CheckJdk());
  ARENA_ASSIGN_OR_RETURN(const auto workshop, Workshop::Open(std::move(stop)));
  ARENA_ASSIGN_OR_RETURN(JavaProject game,
                         ReadGameProject(repository, *workshop));
  ARENA_ASSIGN_OR_RETURN(std::vector<JavaProject> engines,
                         ReadEngines(engine, game, *workshop));
  return Importer(std::move(game), std::move(engines), *workshop).Run();
}

}  // namespace botarena::client
