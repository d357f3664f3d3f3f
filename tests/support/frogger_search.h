// A plain search of Frogger, to check and to time the solver against.
#pragma once

#include <optional>

#include "sdk/games/frogger/rules.h"

namespace botarena::test {

// The best final score from `run`, or nothing if the frog must die. Tries every
// hop from every position with the referee's own rules, and keeps the most
// crossings for each cell, side, set of corners and bonus.
std::optional<int> SearchExhaustively(const frogger::Run& run);

}  // namespace botarena::test
