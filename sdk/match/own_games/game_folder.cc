#include "sdk/match/own_games/game_folder.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sdk/base/digest.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/program.h"

namespace botarena {
namespace {

namespace fs = std::filesystem;
using child::Process;

constexpr char kLocalVersion[] = "local";
// Enough that a version cannot be guessed, since its art is served to whoever
// names it.
constexpr size_t kVersionDigits = 24;
constexpr char kBuildStampName[] = ".arena-build";

// What the last local build was of, and the files and folders that builds made.
struct BuildStamp {
  static BuildStamp In(const fs::path& folder) {
    const std::vector<std::string> lines = absl::StrSplit(
        ReadFile(folder / kBuildStampName, 16 * kMaxFileBytes).value_or(""),
        '\n');
    return {lines[0], {lines.begin() + 1, lines.end()}};
  }

  absl::Status SaveIn(const fs::path& folder) const {
    return WriteScratchFile(folder / kBuildStampName,
                            absl::StrCat(version, made.empty() ? "" : "\n",
                                         absl::StrJoin(made, "\n")));
  }

  std::string version;
  std::set<std::string> made;
};

bool IsHidden(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "__pycache__";
}

absl::StatusOr<std::string> ReadGameText(const fs::path& folder) {
  std::error_code error;
  if (!fs::exists(folder / kGameFileName, error)) {
    return absl::NotFoundError(absl::StrCat(
        Printable(folder.string()),
        fs::is_directory(folder, error) ? " has no game.toml" : " is no folder",
        "; `arena new game python FOLDER` writes a game"));
  }
  return ReadInput(folder / kGameFileName, kMaxFileBytes);
}

// Every file and folder that is not hidden, by its relative path.
std::set<std::string> ListFolder(const fs::path& folder) {
  std::set<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (IsHidden(entry->path())) {
      entry.disable_recursion_pending();
    } else {
      paths.insert(entry->path().lexically_relative(folder));
    }
  }
  return paths;
}

absl::StatusOr<std::string> VersionOfSources(const fs::path& folder) {
  // Only a server refuses links.
  const auto is_link = [](const fs::path& path) {
    return fs::is_symlink(path);
  };
  ARENA_ASSIGN_OR_RETURN(const GameSource source,
                         ReadGameSource(folder, is_link));
  return source.Version();
}

absl::StatusOr<LevelSet> ReadLevels(const fs::path& folder,
                                    const std::string& levels) {
  Files files;
  std::error_code absent;
  if (!levels.empty() && fs::is_directory(folder / levels, absent)) {
    ARENA_ASSIGN_OR_RETURN(
        Files within, ReadFolder(folder / levels, kGameFolderLimits, IsHidden));
    for (auto& [path, file] : within)
      files[absl::StrCat(levels, "/", path)] = std::move(file);
  }
  return LevelSet::In(files, levels);
}

absl::Status RunBuild(const fs::path& folder, const std::string& script,
                      const std::function<void(absl::string_view)>& on_line,
                      const std::stop_token& stop) {
  // The outer shell keeps the pipes open, which Listen needs.
  const child::Launch launch = child::PlanLaunch(
      {"sh", "-c", "sh -c \"$1\" 2>&1 </dev/null; exit $?", "sh", script}, "",
      folder);
  ARENA_ASSIGN_OR_RETURN(const std::unique_ptr<Process> shell,
                         Process::Spawn(launch, stop));
  on_line("building: " + script);
  Process::ListenResult heard;
  while ((heard = shell->Listen(kNever)).event == Process::Event::kLine)
    on_line(heard.line);
  if (heard.event != Process::Event::kExited)
    return absl::AbortedError("the build was cut short");
  if (shell->exit().succeeded()) return absl::OkStatus();
  return absl::AbortedError("the build " + shell->exit().Describe());
}

absl::Status BuildIfChanged(
    const fs::path& folder, const std::string& script,
    const std::function<void(absl::string_view)>& on_line,
    const std::stop_token& stop) {
  // Another `arena` may be building it.
  const child::Descriptor lock(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  flock(lock.get(), LOCK_EX);
  BuildStamp stamp = BuildStamp::In(folder);
  const std::set<std::string> before = ListFolder(folder);
  ARENA_ASSIGN_OR_RETURN(const std::string version, VersionOfSources(folder));
  if (stamp.version == version && std::ranges::includes(before, stamp.made)) {
    return absl::OkStatus();
  }
  const absl::Status built = RunBuild(folder, script, on_line, stop);
  std::set<std::string> made = ListFolder(folder);
  std::erase_if(made, [&](const std::string& path) {
    return before.contains(path) && !stamp.made.contains(path);
  });
  stamp = {.made = std::move(made)};
  ARENA_RETURN_IF_ERROR(stamp.SaveIn(folder));
  ARENA_RETURN_IF_ERROR(built);
  // The build may also have changed files that were there.
  ARENA_ASSIGN_OR_RETURN(stamp.version, VersionOfSources(folder));
  return stamp.SaveIn(folder);
}

}  // namespace

std::string NameOfFolder(const fs::path& folder) {
  std::error_code error;
  return (fs::absolute(folder, error) / "")
      .lexically_normal()
      .parent_path()
      .filename();
}

bool NamesFolder(absl::string_view game) {
  return absl::StrContains(game, '/') || game == "." || game == "..";
}

std::string GameSource::Version() const {
  std::string listing = folder_name;
  for (const auto& [path, file] : files) {
    absl::StrAppend(&listing, "/", Sha256(path), Sha256(file.content),
                    file.executable ? "x" : "");
  }
  return Sha256(listing).substr(0, kVersionDigits);
}

absl::StatusOr<GameFile> GameSource::ReadFile() const {
  const auto text = files.find(kGameFileName);
  if (text == files.end()) return Invalid("there is no ", kGameFileName);
  ARENA_ASSIGN_OR_RETURN(
      GameFile file,
      WithContext(kGameFileName,
                  ReadGameFile(text->second.content, folder_name)));
  for (const auto& [key, path] :
       {std::pair("rules", file.rules), {"renderer", file.renderer}}) {
    if (path.empty() || files.contains(path)) continue;
    return Invalid(kGameFileName, ": ", key, ": the folder has no file ",
                   Quoted(path),
                   file.build.empty() ? "" : ", apart from what build makes");
  }
  return file;
}

absl::StatusOr<GameSource> ReadGameSource(const fs::path& folder,
                                          const LeaveOut& leave_out) {
  ARENA_RETURN_IF_ERROR(ReadGameText(folder).status());
  const BuildStamp stamp = BuildStamp::In(folder);
  const auto is_left_out = [&](const fs::path& path) {
    // A folder that a build made may have been given sources since.
    return IsHidden(path) || (leave_out && leave_out(path)) ||
           (stamp.made.contains(path.lexically_relative(folder)) &&
            !fs::is_directory(path));
  };
  GameSource source = {NameOfFolder(folder)};
  ARENA_ASSIGN_OR_RETURN(
      source.files,
      WithContext(Printable(folder.string()),
                  ReadFolder(folder, kGameFolderLimits, is_left_out)));
  return source;
}

FolderRunner LocalRunner(fs::path folder) {
  return [folder = std::move(folder)](const std::vector<std::string>& words,
                                      const std::string& protocol,
                                      std::stop_token stop) {
    return std::make_shared<child::LocalProcessHost>(
        child::PlanLaunch(words, protocol, folder), std::move(stop));
  };
}

absl::StatusOr<std::shared_ptr<OwnGame>> ReadLocalGame(const fs::path& folder) {
  const absl::StatusOr<std::string> text = ReadGameText(folder);
  if (!text.ok()) return Invalid(text.status().message());
  ARENA_ASSIGN_OR_RETURN(
      GameFile file, WithContext(Printable((folder / kGameFileName).string()),
                                 ReadGameFile(*text, NameOfFolder(folder))));
  return std::make_shared<OwnGame>(std::move(file), kLocalVersion);
}

absl::StatusOr<std::shared_ptr<OwnGame>> OpenLocalGame(
    const fs::path& folder,
    const std::function<void(absl::string_view)>& on_build_line,
    const std::stop_token& stop) {
  ARENA_ASSIGN_OR_RETURN(std::shared_ptr<OwnGame> game, ReadLocalGame(folder));
  std::error_code error;
  const fs::path whole = fs::canonical(folder, error);
  const std::string name = Printable(folder.string());
  if (const std::string& script = game->file().build; !script.empty()) {
    ARENA_RETURN_IF_ERROR(
        WithContext(name, BuildIfChanged(whole, script, on_build_line, stop)));
  }
  ARENA_RETURN_IF_ERROR(
      WithContext(absl::StrCat(name, ": referee"),
                  child::FindProgram(game->file().referee[0], whole).status()));
  ARENA_ASSIGN_OR_RETURN(
      LevelSet levels,
      WithContext(name, ReadLevels(whole, game->file().levels)));
  game->RunWith(LocalRunner(whole), std::move(levels), stop);
  return game;
}

}  // namespace botarena
