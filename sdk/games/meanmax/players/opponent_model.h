// What the search expects the other seats to do.
#pragma once

#include <array>

#include "sdk/games/meanmax/players/scripts.h"

namespace botarena::meanmax {

// Takes each rival to follow the script that has lately best foretold how its
// looters moved.
class OpponentModel {
 public:
  explicit OpponentModel(int own_seat) : own_seat_(own_seat) {}

  // Learns from a turn that led from `before` to `after`.
  void Observe(const World& before, const Commands& own, const World& after);

  // The rivals' commands by seat. Our own seat's wait.
  std::array<Commands, kSeats> Predict(const World& world) const;

 private:
  static constexpr std::array<Script, 3> kScripts = {PlaySteadily, PlayGreedily,
                                                     PlayIdly};

  int own_seat_;
  // By seat and script, a fading sum of errors in velocity.
  std::array<std::array<double, kScripts.size()>, kSeats> errors_ = {};
  // By seat, the script with the least error.
  std::array<Script, kSeats> best_ = {kScripts[0], kScripts[0], kScripts[0]};
};

}  // namespace botarena::meanmax
