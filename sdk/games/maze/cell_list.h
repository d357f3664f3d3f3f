// The .num files of the mms simulator: a line "X Y N E S W" for each cell.
#pragma once

#include <vector>

#include "sdk/games/maze/grid.h"
#include "sdk/games/words.h"

namespace botarena::maze {

// Whether a file's words are meant as such a list, faulty or not.
bool IsCellList(const std::vector<Word>& words);
absl::StatusOr<Maze> ReadCellList(const std::vector<Word>& words);

}  // namespace botarena::maze
