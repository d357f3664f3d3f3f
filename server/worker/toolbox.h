// Which of the host's programs a worker has, and which a job needs.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "botarena/work/work.pb.h"
#include "sdk/match/clock.h"

namespace botarena::server {

// Programs of the host, such as "javac" or "/usr/bin/python3".
using Tools = std::vector<std::string>;

// The programs with which a recipe's commands begin. A command that begins with
// a file of the upload has none, nor has one of which only running it would
// tell.
Tools ToolsToRun(const work::Recipe& recipe);
// A build also checks that its program can start.
Tools ToolsToBuild(const work::Recipe& recipe);

// The programs in a sandbox's PATH. Immutable.
class Toolbox {
 public:
  explicit Toolbox(std::vector<std::string> paths = {});

  bool Has(const Tools& tools) const;
  // Sorted, and without spaces.
  const std::vector<std::string>& paths() const { return paths_; }

 private:
  std::vector<std::string> paths_;
  // The paths, and their last parts.
  absl::flat_hash_set<std::string> tools_;
};

// Tells a server of a core's new tools.
work::Report ReportOf(const Toolbox& toolbox);

// One for each kind of worker that is running.
using Toolboxes = std::vector<std::shared_ptr<const Toolbox>>;

// Says why no worker can use `tools` now. Empty if one can.
std::string WhyNoWorker(const Toolboxes& toolboxes, const Tools& tools);

// Follows this host's tools, so that one that is installed needs no restart.
// Thread-safe.
class ToolFinder {
 public:
  static constexpr Duration kInterval = std::chrono::seconds(3);

  // `toolchains` are as in WorkshopOptions.
  explicit ToolFinder(std::vector<std::string> toolchains)
      : toolchains_(std::move(toolchains)) {}

  // As of at most kInterval ago. It is the same object until they change.
  std::shared_ptr<const Toolbox> Current();

 private:
  const std::vector<std::string> toolchains_;
  std::mutex mutex_;
  std::shared_ptr<const Toolbox> toolbox_;  // Guarded by mutex_.
  Instant stale_at_;                        // Guarded by mutex_.
};

}  // namespace botarena::server
