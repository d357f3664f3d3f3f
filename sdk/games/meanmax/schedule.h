// All that a level's seed decides: where the looters start, and where each
// seat's tankers or wrecks will appear.
#pragma once

#include <array>

#include "sdk/games/hasher.h"
#include "sdk/games/meanmax/level_random.h"
#include "sdk/games/meanmax/map_objects.h"

namespace botarena::meanmax {

// A tanker or, in league 0, a wreck.
struct Supply {
  // The water that it can hold.
  int size = 0;
  // From the centre, of length 1.
  Vec direction;
};

// Each seat reads the same list of supplies at its own pace, turned by a third
// of a circle. A seat's place in the list is just a copy of the generator.
class Schedule {
 public:
  explicit Schedule(LevelRandom random);

  // How many supplies each seat has on the map at all times.
  int supplies_per_seat() const { return supplies_per_seat_; }

  // The league's looters at rest, by seat and then kind, numbered from 0.
  Vehicles PlaceLooters(int league) const;

  Supply Take(int seat);

  void Hash(Hasher& hasher) const;

 private:
  int supplies_per_seat_;
  LevelRandom list_start_;
  std::array<LevelRandom, kSeats> cursors_;
};

}  // namespace botarena::meanmax
