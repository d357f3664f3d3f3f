// Mazes drawn with posts and walls, as micromouse contests publish them.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/games/maze/grid.h"

namespace botarena::maze {

// Whether a file's lines are meant as such a drawing, faulty or not.
bool IsContestFile(const std::vector<std::string>& lines);

absl::StatusOr<Maze> ReadContestFile(const std::vector<std::string>& lines);

}  // namespace botarena::maze
