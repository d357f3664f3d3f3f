// Plans the fast run.
#pragma once

#include <vector>

#include "sdk/games/micromouse/physics.h"

namespace botarena::micromouse {

// Powers, a frame each, that take the robot from the start into a goal cell of
// `maze` without touching anything. They are found by a beam search over the
// rules' own physics, with a fixed amount of work. Empty if it finds none.
std::vector<Power> PlanFastRun(const maze::Maze& maze);

}  // namespace botarena::micromouse
