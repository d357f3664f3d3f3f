// Frogger played by sight alone.
#pragma once

#include "sdk/games/frogger/rules.h"
#include "sdk/games/support/random.h"

namespace botarena::frogger {

// The hop for a confined frog that sees only the board of `run`. It considers
// only hops that keep a way to a safe zone open whatever drives in, so it never
// dies. Of those it takes the one that crosses most often over `guesses` at the
// unseen traffic. With no guesses it takes the first that makes progress.
Hop HopBySight(const Run& run, int guesses, Random& random);

}  // namespace botarena::frogger
