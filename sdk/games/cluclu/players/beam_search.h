// Finds a plan quickly, by following only the likeliest positions of each tick.
#pragma once

#include <cstddef>
#include <optional>

#include "sdk/games/cluclu/players/price_bound.h"

namespace botarena::cluclu {

struct Beam {
  Position start;
  // Positions kept in each tick.
  int width = 1;
  // An optional bound for `start`. It sets the ticks allowed, drops hopeless
  // positions and helps to rank the rest.
  const PriceBound* bound = nullptr;
  size_t memory_bytes = 0;
};

struct BeamResult {
  std::optional<Plan> plan;
  // No plan is shorter: until this tick, nothing was left out. It is more than
  // the ticks allowed if the search was complete and found nothing.
  int bound = 0;
};

// The width at which a beam of `ticks` fills `memory_bytes`.
int WidestBeam(int ticks, size_t memory_bytes);

BeamResult SearchBeam(const Board& board, const Beam& beam, Effort& effort);

}  // namespace botarena::cluclu
