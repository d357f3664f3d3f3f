// Finds the programs that this host's sandboxes can run.
#pragma once

#include <filesystem>
#include <mutex>

#include "sdk/base/clock.h"
#include "server/config/toolbox.h"

namespace botarena::server {

// Where a toolchain has its programs: in its bin, or else at its top.
std::filesystem::path ToolFolderOf(const std::filesystem::path& toolchain);

// The report that tells a server of a worker's new tools.
work::Report ReportOf(const Toolbox& toolbox);

// Follows this host's tools, so that one that is installed needs no restart.
// Thread-safe.
class ToolFinder {
 public:
  static constexpr Duration kInterval = std::chrono::seconds(3);

  // `toolchains` are as in WorkerHostOptions.
  explicit ToolFinder(std::vector<std::string> toolchains)
      : toolchains_(std::move(toolchains)) {}

  // The tools as of at most kInterval ago. The pointer changes only when they
  // do.
  std::shared_ptr<const Toolbox> Current();

 private:
  const std::vector<std::string> toolchains_;
  std::mutex mutex_;
  std::shared_ptr<const Toolbox> toolbox_;  // Guarded by mutex_.
  Instant stale_at_;                        // Guarded by mutex_.
};

}  // namespace botarena::server
