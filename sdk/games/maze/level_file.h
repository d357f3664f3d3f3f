// Maze files: maps, micromouse contest files, and those of the mms simulator.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "sdk/games/maze/grid.h"

namespace botarena::maze {

// Reads any kind. The goal is the centre unless the file marks one.
absl::StatusOr<Maze> ReadMaze(absl::string_view file);

// The map, such as "6c-11".
std::string WriteMap(const Grid& grid);

// A cell's coordinates for messages, such as "(3,4)".
std::string NameCell(const Grid& grid, int cell);

// How a guessed map compares with a maze.
struct MapComparison {
  bool right() const { return right_size && !first_wrong_cell; }

  bool right_size = false;
  // The first in reading order that can be reached, and is wrong or missing.
  std::optional<int> first_wrong_cell;
};

// `guess` is untrusted input. Letter case and white space do not matter.
MapComparison CompareMap(absl::string_view guess, const Grid& truth);

}  // namespace botarena::maze
