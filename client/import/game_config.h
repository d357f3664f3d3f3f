// What a CodinGame game's config/ folder says of it.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena::client {

// All is of the highest league, unless it says otherwise.
struct GameConfig {
  struct Boss {
    // "boss", or "boss2" for that of a lower league.
    std::string name;
    // Such as ".py".
    std::string extension;
    std::string source;
  };

  std::string title;
  int fewest_seats = 2;
  int most_seats = 2;
  int leagues = 1;
  // For a solo game.
  std::string criteria;
  bool higher_is_better = true;
  // By the name of a file, such as "test1.txt".
  Files levels;
  // index.html and its images, or nothing.
  Files rules;
  // Those that are programs, from the highest league down.
  std::vector<Boss> bosses;
};

// `config` is the folder's files, of which any may be absent.
absl::StatusOr<GameConfig> ReadGameConfig(const Files& config);

}  // namespace botarena::client
