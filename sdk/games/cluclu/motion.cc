#include "sdk/games/cluclu/motion.h"

#include <algorithm>

namespace botarena::cluclu {
namespace {

// From a cell to its gate, or from a gate to the cell beyond.
Place Towards(Letter letter) {
  return {(letter == RIGHT) - (letter == LEFT),
          (letter == DOWN) - (letter == UP)};
}

Letter Opposite(Letter letter) {
  if (letter == UP || letter == DOWN) return letter == UP ? DOWN : UP;
  return letter == LEFT ? RIGHT : LEFT;
}

bool IsClear(char gate) {
  return gate == kOpen || gate == kIngot || gate == kTunnel;
}

RubberSet HiddenRubberAt(const Stage& stage, Place gate) {
  return stage.At(gate) == kHiddenRubber ? RubberSet{1} << stage.NumberAt(gate)
                                         : 0;
}

Stride Cross(const Stage& stage, Place cell, Letter letter) {
  const int lap = 2 * stage.width();
  Place gate = cell + Towards(letter);
  Place beyond = gate + Towards(letter);
  gate.column %= lap;
  beyond.column = (beyond.column + lap) % lap;
  return {.after = {beyond, letter}, .gate = gate};
}

Stride GoAhead(const Stage& stage, const Pose& pose) {
  const Place gate = pose.cell + Towards(pose.heading);
  if (IsClear(stage.At(gate))) return Cross(stage, pose.cell, pose.heading);
  return {.after = {pose.cell, pose.heading, /*bouncing=*/true},
          .reveals = HiddenRubberAt(stage, gate)};
}

Stride Swing(const Stage& stage, RubberSet revealed, const Pose& pose,
             Letter letter) {
  const Place exit = pose.cell + Towards(letter);
  const Place pivot = exit + Towards(Opposite(pose.heading));
  if (stage.At(pivot) != kPost) return {"there is no post to swing round"};
  if (stage.At(exit) == kWall) return {"a wall is in the way of the swing"};
  Stride stride = Cross(stage, pose.cell, letter);
  for (const Letter side : {UP, DOWN, LEFT, RIGHT}) {
    const Place gate = pivot + Towards(side);
    stride.needs_hidden |= HiddenRubberAt(stage, gate);
    if (stage.At(gate) == kRubber || (stride.needs_hidden & revealed) != 0) {
      return {"revealed rubber ends at the post"};
    }
  }
  const auto is = [&](Letter from, Letter to) {
    return pose.heading == from && letter == to;
  };
  if (pose.zigzag_barred && (is(DOWN, RIGHT) || is(RIGHT, UP))) {
    return {"a fast stage forbids DR straight after RD, and RU after UR"};
  }
  stride.after.zigzag_barred =
      stage.fast() && (is(RIGHT, DOWN) || is(UP, RIGHT));
  return stride;
}

}  // namespace

char SymbolOf(Letter letter) {
  return "UDLR.?"[std::ranges::find(kLetters, letter) - kLetters.begin()];
}

bool IsPossible(const Stage& stage, const Pose& pose) {
  return pose.heading == WAIT ||
         stage.At(pose.cell + Towards(Opposite(pose.heading))) != kWall;
}

Stride StrideOf(const Stage& stage, RubberSet revealed, const Pose& pose,
                Letter letter) {
  if (std::ranges::count(kLetters, letter) == 0) {
    return {"a letter is one of WAIT, UP, DOWN, LEFT and RIGHT"};
  }
  if (pose.heading == WAIT) {
    if (letter == WAIT) return {.after = pose};
    if (!IsClear(stage.At(pose.cell + Towards(letter)))) {
      return {"a launch needs a clear gate"};
    }
    return Cross(stage, pose.cell, letter);
  }
  if (letter == WAIT) return {"a player may wait only before its first move"};
  const bool reverses = letter == Opposite(pose.heading);
  if (pose.bouncing) {
    if (!reverses) return {"after a bounce a player must turn back"};
    return Cross(stage, pose.cell, letter);
  }
  if (reverses) return {"a player turns back only after a bounce"};
  if (letter != pose.heading) return Swing(stage, revealed, pose, letter);
  if (stage.At(pose.cell) == kHole) return {"in a hole only a swing is legal"};
  return GoAhead(stage, pose);
}

}  // namespace botarena::cluclu
