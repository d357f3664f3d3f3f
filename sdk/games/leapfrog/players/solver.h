// Leapfrog, solved without a search.
#pragma once

#include <optional>

#include "sdk/games/leapfrog/rules.h"

namespace botarena::leapfrog {

// Both take time in proportion to the river's length. They are exact for every
// river that play can reach before, or with, its first fatal move.

bool CanBeSolved(const River& river);

// A move after which the river can still be solved.
std::optional<int> SafeMove(const River& river);

}  // namespace botarena::leapfrog
