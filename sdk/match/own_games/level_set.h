// The files of a game's folder of levels, among which a seed chooses.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena {

class LevelSet {
 public:
  // The levels are those of `files` that are under `folder`. Without a
  // `folder` the set is empty.
  static absl::StatusOr<LevelSet> In(const Files& files,
                                     const std::string& folder);

  bool empty() const { return levels_.empty(); }

  // Consecutive seeds go round the files in the order of their names, and where
  // those are numbered in a row, seed 7 gives the file that is numbered 7.
  const std::string& At(int64_t seed) const;

 private:
  std::vector<std::string> levels_;
  int64_t first_number_ = 0;
};

}  // namespace botarena
