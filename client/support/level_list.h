// The levels of a series: one seed after another, a list of seeds, or a folder.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sdk/cli/level_flags.h"

namespace botarena::client {

class LevelList {
 public:
  struct Place {
    // The level's, unless it is from a built-in game's file; and the bots'.
    int64_t seed = 0;
    // Empty for a generated level.
    std::string file;
  };

  // `seeds` are as typed, such as "1,5,10..20"; with none, one is drawn. `path`
  // is a file, a folder of them, or empty. Checks every file.
  static absl::StatusOr<LevelList> Open(const Game& game, int seats,
                                        LevelFlags options,
                                        const std::vector<std::string>& seeds,
                                        const std::string& path);

  // How many were listed; 1 for a single seed or file.
  int size() const;
  const Level& first() const { return first_; }
  // Whether PlaceOf gives the same place again after size() of them.
  bool repeats() const { return seeds_.size() > 1; }
  // Of their contents, in order. Empty if there are none.
  std::string HashOfFiles() const;

  // A list begins again at its end. After a single seed come the next ones.
  Place PlaceOf(int64_t index) const;
  absl::StatusOr<Level> Load(const Place& place) const;

 private:
  const Game* game_ = nullptr;
  int seats_ = 0;
  LevelFlags options_;
  std::vector<int64_t> seeds_;
  std::vector<std::string> files_;
  Level first_;
};

}  // namespace botarena::client
