// Makes mazes from seeds.
#pragma once

#include <cstdint>

#include "sdk/base/random.h"
#include "sdk/games/maze/grid.h"

namespace botarena::maze {

// A square maze, of `size` 2 or more, in which every cell can be reached and
// the start opens north only. It has `loops` loops, or as many as fit.
Grid GenerateMaze(int size, int loops, int64_t seed,
                  Generator generator = Generator::kClassic);

}  // namespace botarena::maze
