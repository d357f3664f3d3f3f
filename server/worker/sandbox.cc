#include "server/worker/sandbox.h"

#include <unistd.h>
#include <algorithm>
#include <ranges>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/program.h"
#include "sdk/process/shell_words.h"
#include "server/config/toolbox.h"
#include "server/support/log.h"
#include "server/worker/syscall_filter.h"
#include "server/worker/tool_finder.h"
#include "server/worker/warden/notice.h"

namespace botarena::server {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr size_t kMaxCommandBytes = 4096;

// A read-only view of the host's `source`, which has no links in it.
struct Mount {
  fs::path source;
  fs::path target;
  // Whether a sandbox still starts after `source` has gone.
  bool optional = false;
};

void Append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

bool IsWithin(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

absl::StatusOr<fs::path> Resolve(const fs::path& path) {
  std::error_code error;
  fs::path resolved = fs::canonical(path, error);
  if (error) return Invalid(path.native(), ": ", error.message());
  return resolved;
}

// Those of the system's folders that this host has. Of /etc there is only what
// compilers and runtimes need.
std::vector<Mount> SystemMounts() {
  std::vector<fs::path> wanted = {"/usr", "/etc/alternatives",
                                  "/etc/ld.so.cache", "/etc/mono"};
  std::error_code error;
  for (const auto& entry : fs::directory_iterator("/etc", error)) {
    const fs::path& path = entry.path();
    if (absl::StartsWith(path.native(), "/etc/java")) wanted.push_back(path);
  }
  std::vector<Mount> mounts;
  for (const fs::path& path : wanted) {
    if (const absl::StatusOr<fs::path> source = Resolve(path); source.ok()) {
      mounts.push_back({*source, path, /*optional=*/true});
    }
  }
  return mounts;
}

// On most systems these are links into /usr.
void AddRootFolders(std::vector<Mount>& mounts, Words& words) {
  for (const char* name : {"/bin", "/lib", "/lib64"}) {
    std::error_code error;
    if (fs::is_symlink(name, error)) {
      Append(words, {"--symlink", fs::read_symlink(name, error), name});
    } else if (fs::exists(name, error)) {
      mounts.push_back({name, name});
    }
  }
}

absl::Status AddOwnFiles(const fs::path& prefix, std::vector<Mount>& mounts) {
  for (const char* name : {"kit", "warden"}) {
    ARENA_ASSIGN_OR_RETURN(
        fs::path source,
        WithContext(
            "build or install all of Bot Arena, since the sandbox needs",
            Resolve(prefix / "lib/botarena" / name)));
    mounts.push_back({std::move(source), fs::path("/") / name});
  }
  const fs::path kit = mounts[mounts.size() - 2].source;
  for (const char* name : {"etc/passwd", "etc/group"}) {
    mounts.push_back({kit / name, fs::path("/") / name});
  }
  return absl::OkStatus();
}

// Where `mounts` show the host's `path`.
std::vector<fs::path> PathsInSandbox(const fs::path& path,
                                     const std::vector<Mount>& mounts) {
  std::vector<fs::path> places;
  for (const auto& [source, target, optional] : mounts) {
    std::error_code error;
    if (IsWithin(path, source) && fs::exists(path, error)) {
      places.push_back(target / path.lexically_relative(source));
    }
  }
  return places;
}

// Installed under /usr, the arena's own programs would lend bots the solvers.
void HideSolvers(const fs::path& prefix, const std::vector<Mount>& mounts,
                 Words& words) {
  for (const char* name : {"bin/arena", "bin/arena-server"}) {
    for (const fs::path& place : PathsInSandbox(prefix / name, mounts)) {
      Append(words, {"--ro-bind", "/dev/null", place});
    }
  }
}

// A secret's whole folder is hidden, since journals and backups lie beside it.
absl::StatusOr<std::set<fs::path>> FoldersToHide(
    const Words& secrets, const std::vector<Mount>& mounts) {
  std::set<fs::path> hidden;
  for (const std::string& secret : secrets) {
    if (secret.empty()) continue;
    std::error_code error;
    const fs::path file =
        fs::weakly_canonical(fs::absolute(secret, error), error);
    const fs::path folder = file.parent_path();
    for (const auto& [source, target, optional] : mounts) {
      if (source == file || source == folder) {
        return Invalid("bots can read ", source.native(), ", so move ", secret,
                       " to a folder of its own");
      }
    }
    for (const fs::path& place : PathsInSandbox(folder, mounts))
      hidden.insert(place);
  }
  return hidden;
}

// Left to itself, bubblewrap may make the folders above a mount private.
void AddMount(const Mount& mount, Words& words) {
  fs::path above = "/";
  for (const fs::path& part : mount.target.parent_path().relative_path()) {
    above /= part;
    Append(words, {"--dir", above});
  }
  Append(words, {mount.optional ? "--ro-bind-try" : "--ro-bind", mount.source,
                 mount.target});
}

void AddDevices(Words& words) {
  Append(words, {"--dir", "/dev"});
  for (const char* device : {"/dev/null", "/dev/random", "/dev/urandom"}) {
    Append(words, {"--dev-bind", device, device});
  }
  // /dev/full reads as zeros too, but cannot be mapped to make uncounted
  // memory.
  Append(words, {"--dev-bind", "/dev/full", "/dev/zero"});
  Append(words, {"--proc", "/proc"});
  Append(words, {"--symlink", "/proc/self/fd", "/dev/fd"});
  Append(words, {"--symlink", "fd/0", "/dev/stdin"});
  Append(words, {"--symlink", "fd/1", "/dev/stdout"});
  Append(words, {"--symlink", "fd/2", "/dev/stderr"});
  Append(words, {"--symlink", warden::kScratchFolder, "/dev/shm"});
}

// The folder is a little larger than the allowance and `extra_bytes`, so that
// the warden can see the allowance exceeded.
Words WritableFolder(const char* path, const work::Allowance& allowance,
                     int64_t extra_bytes = 0) {
  const int64_t bytes =
      ((int64_t{allowance.disk_mb()} + 1) << 20) + extra_bytes;
  return {"--perms", "0777", "--size", absl::StrCat(bytes), "--tmpfs", path};
}

// The most that a copy of `folder` takes in memory.
int64_t SizeOfCopy(const fs::path& folder) {
  int64_t bytes = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (entry->is_regular_file(error))
      bytes += static_cast<int64_t>(entry->file_size(error)) + getpagesize();
  }
  return bytes;
}

std::set<std::string> ListPrograms(const Words& folders) {
  std::set<std::string> tools;
  for (const std::string& folder : folders) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end;
         entry.increment(error)) {
      if (!entry->is_regular_file(error)) continue;
      tools.insert({entry->path().native(), entry->path().filename().native()});
    }
  }
  return tools;
}

}  // namespace

bool NamesTool(const std::string& word) {
  if (!absl::StrContains(word, '/')) return true;
  const fs::path path = word;
  return path.is_absolute() && path.lexically_normal().native() == word &&
         !IsWithin(path, warden::kBotFolder);
}

absl::StatusOr<Sandbox> Sandbox::Plan(const Words& toolchains,
                                      const Words& secrets) {
  Sandbox sandbox;
  std::vector<Mount> mounts = SystemMounts();
  AddRootFolders(mounts, sandbox.mounts_);
  for (const std::string& toolchain : toolchains) {
    const absl::StatusOr<fs::path> source = Resolve(toolchain);
    if (!source.ok()) {
      Log(Severity::kWarning, "going on without the toolchain ",
          Printable(source.status().message()));
      continue;
    }
    std::error_code error;
    // With a last "." or "/", the path would not compare equal to its folder.
    const fs::path folder = (fs::absolute(toolchain, error) / "bin")
                                .lexically_normal()
                                .parent_path();
    mounts.push_back({*source, folder, /*optional=*/true});
    sandbox.path_.push_back(ToolFolderOf(folder));
  }
  Append(sandbox.path_,
         Words(kSystemToolFolders.begin(), kSystemToolFolders.end()));
  sandbox.tools_at_start_ = ListPrograms(sandbox.path_);
  sandbox.shown_ = {"/bin"};
  for (const Mount& mount : mounts) sandbox.shown_.push_back(mount.target);

  ARENA_ASSIGN_OR_RETURN(const fs::path program, Resolve("/proc/self/exe"));
  const fs::path prefix = program.parent_path().parent_path();
  ARENA_RETURN_IF_ERROR(AddOwnFiles(prefix, mounts));
  for (const Mount& mount : mounts) AddMount(mount, sandbox.mounts_);
  HideSolvers(prefix, mounts, sandbox.mounts_);
  ARENA_ASSIGN_OR_RETURN(sandbox.hidden_, FoldersToHide(secrets, mounts));
  // The innermost folder is hidden first, while it can still be reached.
  for (const fs::path& folder : std::views::reverse(sandbox.hidden_)) {
    Append(sandbox.mounts_, {"--tmpfs", folder, "--remount-ro", folder});
  }
  AddDevices(sandbox.mounts_);
  ARENA_ASSIGN_OR_RETURN(sandbox.filter_,
                         CompileSyscallFilter(Listener::kWarden));
  ARENA_ASSIGN_OR_RETURN(sandbox.plain_filter_,
                         CompileSyscallFilter(Listener::kNone));
  return sandbox;
}

absl::StatusOr<Words> Sandbox::ReadCommand(const std::string& command,
                                           const fs::path& folder) const {
  if (command.size() > kMaxCommandBytes || absl::StrContains(command, '\0')) {
    return Invalid("the command to run is not text of at most ",
                   kMaxCommandBytes, " bytes");
  }
  ARENA_ASSIGN_OR_RETURN(Words words, child::SplitWords(command));
  if (words.empty()) return Invalid("the command to run is empty");
  ARENA_RETURN_IF_ERROR(CheckProgram(words[0], folder));
  return words;
}

absl::Status Sandbox::CheckProgram(const std::string& word,
                                   const fs::path& folder) const {
  ARENA_RETURN_IF_ERROR(CheckNotLost(word));
  const std::string context = "cannot run " + Quoted(word);
  const fs::path program = Locate(word, folder);
  if (program.empty() && !absl::StrContains(word, '/')) {
    return Invalid(context,
                   ": it is not installed on this arena; for a file of yours, "
                   "begin with ./");
  }
  absl::Status interpreter_status;
  const absl::Status runnable =
      child::CheckProgram(program, [&](const std::string& name) {
        interpreter_status.Update(CheckNotLost(name));
        return Locate(name, folder);
      });
  ARENA_RETURN_IF_ERROR(interpreter_status);
  return WithContext(context, runnable);
}

bool Sandbox::HasTool(const std::string& word) const {
  std::error_code error;
  return NamesTool(word) && fs::is_regular_file(Locate(word, {}), error);
}

absl::Status Sandbox::CheckNotLost(const std::string& word) const {
  if (!tools_at_start_.contains(word)) return absl::OkStatus();
  std::error_code error;
  if (HasTool(word) || (word.starts_with('/') && fs::exists(word, error))) {
    return absl::OkStatus();
  }
  return absl::UnavailableError(
      absl::StrCat("the worker no longer has ", Quoted(word)));
}

child::Launch Sandbox::LaunchOf(const Task& task, const Words& options) const {
  child::Launch launch = child::PlanLaunchOf(
      Locate(task.words[0], task.folder),
      {{"HOME", warden::kScratchFolder},
       {"LANG", "C.UTF-8"},
       {"PATH", absl::StrJoin(path_, ":")},
       {"USER", "bot"},
       // .NET otherwise needs a socket, ICU's data and shared memory.
       {"DOTNET_EnableDiagnostics", "0"},
       {"DOTNET_EnableWriteXorExecute", "0"},
       {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"}},
      task.protocol, "/kit");
  Words& words = launch.words;
  words = {"bwrap",      "--unshare-all", "--unshare-user", "--die-with-parent",
           "--as-pid-1", "--hostname",    "arena",          "--cap-drop",
           "ALL"};
  Append(words, options);
  // First, because a toolchain may lie under the host's folder of this name.
  Append(words, WritableFolder(warden::kScratchFolder, task.allowance));
  Append(words, mounts_);
  if (task.kind == Task::Kind::kBuild) launch.terminal = false;
  if (task.folder.empty()) {
    Append(words, {"--dir", warden::kBotFolder});
  } else if (task.kind == Task::Kind::kGame) {
    Append(words, {"--ro-bind", task.folder, warden::kBotFolder});
  } else {
    Append(words, {"--ro-bind", task.folder, warden::kUploadFolder});
    Append(words, WritableFolder(warden::kBotFolder, task.allowance,
                                 SizeOfCopy(task.folder)));
  }
  Append(words, {"--remount-ro", "/", "--chdir", warden::kBotFolder, "/warden",
                 absl::StrCat(task.allowance.memory_mb()),
                 absl::StrCat(task.allowance.processes()),
                 absl::StrCat(task.allowance.disk_mb())});
  Append(words, task.words);
  return launch;
}

fs::path Sandbox::HostPathOf(const std::string& path,
                             const fs::path& folder) const {
  const fs::path place =
      (fs::path(warden::kBotFolder) / path).lexically_normal();
  const auto holds = [&](const fs::path& outer) {
    return IsWithin(place, outer);
  };
  if (holds(warden::kBotFolder)) {
    return folder / place.lexically_relative(warden::kBotFolder);
  }
  const bool seen = std::ranges::any_of(shown_, holds) &&
                    std::ranges::none_of(hidden_, holds);
  return seen ? place : fs::path();
}

fs::path Sandbox::Locate(const std::string& name,
                         const fs::path& folder) const {
  if (absl::StrContains(name, '/')) return HostPathOf(name, folder);
  for (const fs::path bin : path_) {
    std::error_code error;
    if (fs::is_regular_file(bin / name, error)) return bin / name;
  }
  return {};
}

}  // namespace botarena::server
