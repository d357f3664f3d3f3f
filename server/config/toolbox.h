// Which of the host's programs a worker has, and which a job needs.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "botarena/work/work.pb.h"

namespace botarena::server {

inline constexpr std::array<std::string_view, 3> kSystemToolFolders = {
    "/usr/local/bin", "/usr/bin", "/bin"};

// Programs of the host, such as "javac" or "/usr/bin/python3".
using Tools = std::vector<std::string>;

// The programs with which a recipe's commands begin. A command that begins with
// a file of the upload has none, nor has one that is too complex to tell
// without running it.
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

// One for each kind of worker that is running.
using Toolboxes = std::vector<std::shared_ptr<const Toolbox>>;

// Says why no worker can use `tools` now. Empty if one can.
std::string WhyNoWorker(const Toolboxes& toolboxes, const Tools& tools);

}  // namespace botarena::server
