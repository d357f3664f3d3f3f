// Stages made from a seed.
#pragma once

#include <cstdint>

#include "sdk/games/cluclu/stage.h"

namespace botarena::cluclu {

// The largest values of StageOptions.
inline constexpr int kMaxGeneratedIngots = 64;
inline constexpr int kMaxGeneratedHoles = 8;
inline constexpr int kMaxGeneratedRubber = 12;

struct StageOptions {
  int ingots = 1;
  int holes = 0;
  // Hidden rubber traps. None is generated revealed.
  int rubber = 0;
  bool fast = false;
};

// A stage of 9 by 8 cells that can be won. Part of the rules version.
Stage GenerateStage(const StageOptions& options, int64_t seed);

}  // namespace botarena::cluclu
