// Leapfrog in a terminal.
#pragma once

#include "sdk/games/leapfrog/rules.h"
#include "sdk/games/picture.h"

namespace botarena::leapfrog {

// The stones with their numbers. A long river goes on in further rows.
Picture DrawRiver(const View& view);

}  // namespace botarena::leapfrog
