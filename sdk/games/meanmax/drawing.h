// Mean Max in a terminal.
#pragma once

#include "sdk/games/meanmax/rules.h"
#include "sdk/games/picture.h"

namespace botarena::meanmax {

Picture DrawArena(const View& view);

}  // namespace botarena::meanmax
