// What a sandboxed program sees, and the bubblewrap command that arranges it.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "botarena/work/work.pb.h"
#include "sdk/process/process.h"

namespace botarena::server {

// One run of a program.
struct Task {
  enum class Kind {
    // The working folder is a copy of `folder`, if there is one, which the
    // program may change.
    kPlay,
    kBuild,
    // For a game's own programs. The working folder is `folder`, read-only.
    kGame,
  };

  Kind kind = Kind::kPlay;
  std::filesystem::path folder;
  std::vector<std::string> words;
  // For ARENA_PROTOCOL, unless it is empty.
  std::string protocol;
  work::Allowance allowance;
};

// Whether a command's first word names a program of the host, by its name or by
// a plain path, and not a file of the upload.
bool NamesTool(const std::string& word);

// The mounts, PATH and filters that every run shares. Thread-safe.
class Sandbox {
 public:
  // The arguments are as in WorkerHostOptions. Starts no process.
  static absl::StatusOr<Sandbox> Plan(
      const std::vector<std::string>& toolchains,
      const std::vector<std::string>& secrets);

  // The words of a recipe's `run`, if its program can start in `folder`. The
  // error is Unavailable if the host is surely to blame.
  absl::StatusOr<std::vector<std::string>> ReadCommand(
      const std::string& command, const std::filesystem::path& folder) const;

  // The same check for a command's first word.
  absl::Status CheckProgram(const std::string& word,
                            const std::filesystem::path& folder) const;
  // Whether `word` names a tool that is installed now.
  bool HasTool(const std::string& word) const;
  // Fails if `word` names a tool that was in PATH at the start, and has gone.
  absl::Status CheckNotLost(const std::string& word) const;

  // How to start `task`, except for its descriptors. `options` are extra
  // arguments for bubblewrap.
  child::Launch LaunchOf(const Task& task,
                         const std::vector<std::string>& options) const;

  const child::Descriptor& filter() const { return filter_; }
  const child::Descriptor& plain_filter() const { return plain_filter_; }

 private:
  Sandbox() = default;

  // The host's path of what a bot in `folder` calls `path`. Empty if the bot
  // cannot see it, so that a stranger learns nothing of the host's other files.
  std::filesystem::path HostPathOf(const std::string& path,
                                   const std::filesystem::path& folder) const;
  // The same for a command's first word, which may be a name in PATH.
  std::filesystem::path Locate(const std::string& name,
                               const std::filesystem::path& folder) const;

  // Bubblewrap's arguments for the mounts.
  std::vector<std::string> mounts_;
  // The host's folders that a bot sees in their own places, and those within
  // them that it does not.
  std::vector<std::filesystem::path> shown_;
  std::set<std::filesystem::path> hidden_;
  std::vector<std::string> path_;
  // What the folders of `path_` held at the start, by name and by path.
  std::set<std::string> tools_at_start_;
  child::Descriptor filter_;
  child::Descriptor plain_filter_;
};

}  // namespace botarena::server
