#include "server/worker/sandbox.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/archive/file_tree.h"
#include "sdk/match/child/program.h"
#include "sdk/match/child/shell_words.h"
#include "server/worker/syscall_filter.h"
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
                                  "/etc/ld.so.cache"};
  std::error_code error;
  for (const auto& entry : fs::directory_iterator("/etc", error)) {
    const fs::path& path = entry.path();
    if (absl::StartsWith(path.native(), "/etc/java")) wanted.push_back(path);
  }
  std::vector<Mount> mounts;
  for (const fs::path& path : wanted) {
    if (const absl::StatusOr<fs::path> source = Resolve(path); source.ok()) {
      mounts.push_back({*source, path});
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

absl::Status AddOwnFiles(std::vector<Mount>& mounts) {
  ARENA_ASSIGN_OR_RETURN(const fs::path program, Resolve("/proc/self/exe"));
  const fs::path folder = program.parent_path().parent_path() / "lib/botarena";
  for (const char* name : {"kit", "warden"}) {
    ARENA_ASSIGN_OR_RETURN(
        fs::path source,
        Within("build or install all of Bot Arena, since the sandbox needs",
               Resolve(folder / name)));
    mounts.push_back({std::move(source), fs::path("/") / name});
  }
  return absl::OkStatus();
}

// Covers each secret's whole folder, since journals and backups lie beside it.
absl::Status Hide(const Words& secrets, const std::vector<Mount>& mounts,
                  Words& words) {
  std::set<fs::path> covered;
  for (const std::string& secret : secrets) {
    if (secret.empty()) continue;
    std::error_code error;
    const fs::path file =
        fs::weakly_canonical(fs::absolute(secret, error), error);
    const fs::path folder = file.parent_path();
    for (const auto& [source, target] : mounts) {
      if (source == file || source == folder) {
        return Invalid("bots can read ", source.native(), ", so move ", secret,
                       " to a folder of its own");
      }
      if (IsWithin(folder, source) && fs::exists(folder, error)) {
        covered.insert(target / folder.lexically_relative(source));
      }
    }
  }
  // The innermost first, while it can still be reached.
  for (auto folder = covered.rbegin(); folder != covered.rend(); ++folder) {
    Append(words, {"--tmpfs", *folder, "--remount-ro", *folder});
  }
  return absl::OkStatus();
}

// Left to itself, bubblewrap may make the folders above a mount private.
void AddMount(const Mount& mount, Words& words) {
  fs::path above = "/";
  for (const fs::path& part : mount.target.parent_path().relative_path()) {
    above /= part;
    Append(words, {"--dir", above});
  }
  Append(words, {"--ro-bind", mount.source, mount.target});
}

void AddDevices(Words& words) {
  Append(words, {"--dir", "/dev"});
  for (const char* device : {"/dev/null", "/dev/random", "/dev/urandom"}) {
    Append(words, {"--dev-bind", device, device});
  }
  // It reads as zeros too, but cannot be mapped to make uncounted memory.
  Append(words, {"--dev-bind", "/dev/full", "/dev/zero"});
  Append(words, {"--proc", "/proc"});
  Append(words, {"--symlink", "/proc/self/fd", "/dev/fd"});
  Append(words, {"--symlink", "fd/0", "/dev/stdin"});
  Append(words, {"--symlink", "fd/1", "/dev/stdout"});
  Append(words, {"--symlink", "fd/2", "/dev/stderr"});
  Append(words, {"--symlink", warden::kScratchFolder, "/dev/shm"});
}

// A little over the allowance, so that the warden can see it passed.
Words WritableFolder(const char* path, const work::Allowance& allowance) {
  const int64_t bytes = (int64_t{allowance.disk_mb()} + 1) << 20;
  return {"--perms", "0777", "--size", absl::StrCat(bytes), "--tmpfs", path};
}

}  // namespace

absl::StatusOr<Sandbox> Sandbox::Plan(const Words& toolchains,
                                      const Words& secrets) {
  Sandbox sandbox;
  std::vector<Mount> mounts = SystemMounts();
  AddRootFolders(mounts, sandbox.mounts_);
  ARENA_RETURN_IF_ERROR(AddOwnFiles(mounts));
  for (const std::string& toolchain : toolchains) {
    ARENA_ASSIGN_OR_RETURN(const fs::path source,
                           Within("toolchain", Resolve(toolchain)));
    std::error_code error;
    const fs::path target = fs::absolute(toolchain, error).lexically_normal();
    mounts.push_back({source, target});
    sandbox.path_.push_back(target / "bin");
  }
  Append(sandbox.path_, {"/usr/local/bin", "/usr/bin", "/bin"});
  for (const Mount& mount : mounts) AddMount(mount, sandbox.mounts_);
  ARENA_RETURN_IF_ERROR(Hide(secrets, mounts, sandbox.mounts_));
  AddDevices(sandbox.mounts_);
  ARENA_ASSIGN_OR_RETURN(sandbox.filter_, CompileSyscallFilter());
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
  const std::string context = "cannot run " + Quoted(words[0]);
  if (const fs::path program = Locate(words[0], folder); !program.empty()) {
    ARENA_RETURN_IF_ERROR(Within(context, child::CheckProgram(program)));
  } else if (!absl::StrContains(words[0], '/')) {
    return Invalid(context,
                   ": it is not installed on this arena; for a file of yours, "
                   "begin with ./");
  }
  return words;
}

child::Launch Sandbox::LaunchOf(const Task& task, const Words& options) const {
  child::Launch launch =
      child::PlanLaunchOf(Locate(task.words[0], task.folder),
                          {{"HOME", warden::kScratchFolder},
                           {"LANG", "C.UTF-8"},
                           {"PATH", absl::StrJoin(path_, ":")},
                           {"PYTHONPATH", "/kit/python"}},
                          task.protocol);
  Words& words = launch.words;
  words = {"bwrap",      "--unshare-all", "--unshare-user", "--die-with-parent",
           "--as-pid-1", "--hostname",    "arena",          "--cap-drop",
           "ALL"};
  Append(words, options);
  // First, because a toolchain may lie under the host's folder of this name.
  Append(words, WritableFolder(warden::kScratchFolder, task.allowance));
  Append(words, mounts_);
  if (task.kind == Task::Kind::kBuild) {
    launch.terminal = false;
    Append(words, {"--ro-bind", task.folder, kUploadFolder});
    Append(words, WritableFolder(warden::kBotFolder, task.allowance));
  } else {
    Append(words, {"--ro-bind", task.folder, warden::kBotFolder});
  }
  Append(words, {"--remount-ro", "/", "--chdir", warden::kBotFolder, "/warden",
                 absl::StrCat(task.allowance.memory_mb()),
                 absl::StrCat(task.allowance.processes()),
                 absl::StrCat(task.allowance.disk_mb())});
  Append(words, task.words);
  return launch;
}

fs::path Sandbox::Locate(const std::string& name,
                         const fs::path& folder) const {
  if (absl::StrContains(name, '/')) {
    const absl::StatusOr<std::string> own = CleanPath(name);
    return own.ok() ? folder / *own : fs::path();
  }
  for (const fs::path bin : path_) {
    std::error_code error;
    if (fs::is_regular_file(bin / name, error)) return bin / name;
  }
  return {};
}

}  // namespace botarena::server
