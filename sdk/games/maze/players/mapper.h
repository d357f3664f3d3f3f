// Chooses the order in which to explore a whole maze.
#pragma once

#include <optional>

#include "sdk/games/maze/grid.h"

namespace botarena::maze {

// The cell that a robot should sense next; known passages lead there. A cell
// whose sides were all sensed from its neighbours is never chosen. There is
// none once chart.certain() is right for every cell that can be reached.
std::optional<int> NextCellToMap(const Chart& chart, int cell, Heading heading);

}  // namespace botarena::maze
