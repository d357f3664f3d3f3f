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

// A library that bots from elsewhere expect. A toolbox holds it as a tool.
struct Library {
  std::string tool() const { return std::string(name) + ".library"; }

  std::string_view language;
  std::string_view name;
  // A pattern for glob(3), which matches where Debian has installed it.
  const char* place;
};

inline constexpr auto kLibraries = std::to_array<Library>(
    {{"python", "numpy", "/usr/lib/python3/dist-packages/numpy"},
     {"python", "pandas", "/usr/lib/python3/dist-packages/pandas"},
     {"python", "scipy", "/usr/lib/python3/dist-packages/scipy"},
     {"rust", "chrono", "/usr/share/cargo/registry/chrono-[0-9]*"},
     {"rust", "itertools", "/usr/share/cargo/registry/itertools-[0-9]*"},
     {"rust", "libc", "/usr/share/cargo/registry/libc-[0-9]*"},
     {"rust", "rand", "/usr/share/cargo/registry/rand-[0-9]*"},
     {"rust", "regex", "/usr/share/cargo/registry/regex-[0-9]*"},
     {"rust", "time", "/usr/share/cargo/registry/time-[0-9]*"}});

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
