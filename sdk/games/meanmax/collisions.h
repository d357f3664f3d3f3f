// When vehicles meet each other or the wall, and how they bounce.
#pragma once

#include <limits>

#include "sdk/games/meanmax/things.h"

namespace botarena::meanmax {

inline constexpr double kNoMeeting = std::numeric_limits<double>::infinity();

// The time until they touch, in turns: 0 if they do already, or kNoMeeting.
double TimeToWall(const Vehicle& looter);
double TimeToMeet(const Vehicle& a, const Vehicle& b);

// Of two that touch, `a` must have the lower id.
inline bool Breaks(const Vehicle& a, const Vehicle& b) {
  return a.kind == DESTROYER && b.is_tanker() && b.mass < kTarMass;
}
void Bounce(Vehicle& a, Vehicle& b);
void BounceOffWall(Vehicle& looter);

}  // namespace botarena::meanmax
