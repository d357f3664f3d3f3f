// How one player moves: rules 1 to 7 and 9.
#pragma once

#include <array>
#include <optional>

#include "botarena/v1/games/cluclu.pb.h"
#include "sdk/games/cluclu/stage.h"

namespace botarena::cluclu {

using v1::cluclu::Letter;
using enum v1::cluclu::Letter;

inline constexpr std::array kLetters = {UP, DOWN, LEFT, RIGHT, WAIT};

// The character for `letter` in a move file; '?' for an illegal one.
char SymbolOf(Letter letter);

// All about a player that decides what it may do next.
struct Pose {
  // The player's cell; its start cell while it waits.
  Place cell;
  Letter heading = WAIT;
  // Halfway through a bounce.
  bool bouncing = false;
  // It has just swung RD or UR on a fast stage.
  bool zigzag_barred = false;

  bool operator==(const Pose&) const = default;
};

// Whether the gate that `pose` came in by is one that can be crossed.
bool IsPossible(const Stage& stage, const Pose& pose);

// What one letter does to one player.
struct Stride {
  // Why the letter is illegal. If this is null, the other fields hold.
  const char* fault = nullptr;
  Pose after;
  // The gate crossed. A tunnel is named by its left end.
  std::optional<Place> gate;
  // The hidden rubber bounced off.
  RubberSet reveals = 0;
  // The hidden rubber that would forbid this stride, were it revealed.
  RubberSet needs_hidden = 0;
};

// The effect of `letter`, which may have any value, on a player at `pose`.
Stride StrideOf(const Stage& stage, RubberSet revealed, const Pose& pose,
                Letter letter);

}  // namespace botarena::cluclu
