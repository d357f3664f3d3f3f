// Frogger in a terminal.
#pragma once

#include "sdk/games/frogger/rules.h"
#include "sdk/games/picture.h"

namespace botarena::frogger {

Picture DrawBoard(const View& view);

}  // namespace botarena::frogger
