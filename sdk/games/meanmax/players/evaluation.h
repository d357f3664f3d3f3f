// How good a world is for a seat, measured in water.
#pragma once

#include "sdk/games/meanmax/rules.h"

namespace botarena::meanmax {

// What the seat has: its water against its rivals', and a little for its rage.
// A finished match outweighs all else.
double EvaluateScores(const World& world, int seat);

// What the seat may hope to get soon, judged by where its looters are.
double EvaluatePosition(const World& world, int seat);

}  // namespace botarena::meanmax
