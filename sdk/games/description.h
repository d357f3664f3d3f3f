// A game's facts, for `arena games --json` and for the site.
#pragma once

#include "sdk/base/json.h"
#include "sdk/games/game.h"

namespace botarena {

Json DescribeGame(const Game& game);

}  // namespace botarena
