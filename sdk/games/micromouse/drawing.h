// Micromouse in a terminal.
#pragma once

#include "sdk/games/micromouse/rules.h"
#include "sdk/games/picture.h"

namespace botarena::micromouse {

// The maze, with the robot at the nearest character, and a caption.
Picture DrawRun(const View& view);

}  // namespace botarena::micromouse
