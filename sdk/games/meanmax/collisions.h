// When vehicles meet each other or the wall, and how they bounce.
#pragma once

#include <array>
#include <cmath>
#include <limits>

#include "sdk/games/meanmax/map_objects.h"

namespace botarena::meanmax {

inline constexpr double kNoMeeting = std::numeric_limits<double>::infinity();

// The equation for the times at which `offset + velocity * time` is `reach`
// long.
class Quadratic {
 public:
  Quadratic(Vec offset, Vec velocity, double reach)
      : a_(Dot(velocity, velocity)),
        b_(2 * Dot(offset, velocity)),
        discriminant_(b_ * b_ -
                      4 * a_ * (Dot(offset, offset) - reach * reach)) {}

  // When it shrinks to that length, if only for an instant; or kNoMeeting.
  double Entry() const { return FutureRoot(-1, discriminant_ >= 0); }
  // When it grows past that length, or kNoMeeting.
  double Exit() const { return FutureRoot(1, discriminant_ > 0); }

 private:
  // Has no branch, since a processor cannot foretell which pairs will meet.
  double FutureRoot(double sign, bool real) const {
    const double root = std::sqrt(std::abs(discriminant_));
    const double time = (-b_ + sign * root) / (2 * a_);
    return std::array{kNoMeeting, time}[real & (a_ != 0) & (time > 0)];
  }

  double a_;
  double b_;
  double discriminant_;
};

// These give the time until a touch, in turns: 0 if there is one already, or
// kNoMeeting.
inline double TimeToWall(const Vehicle& looter) {
  if (Length(looter.position) + looter.radius >= kArenaRadius) return 0;
  const double reach = kArenaRadius - looter.radius;
  return Quadratic(looter.position, looter.velocity, reach).Exit();
}

inline double TimeToMeet(const Vehicle& a, const Vehicle& b) {
  const Vec offset = a.position - b.position;
  const double reach = a.radius + b.radius;
  if (Length(offset) <= reach) return 0;
  return Quadratic(offset, a.velocity - b.velocity, reach).Entry();
}

// Whether `a` breaks the tanker `b` when they touch. `a` must have the lower
// id.
inline bool Breaks(const Vehicle& a, const Vehicle& b) {
  return a.kind == DESTROYER && b.is_tanker() && b.mass < kTarMass;
}
void Bounce(Vehicle& a, Vehicle& b);
void BounceOffWall(Vehicle& looter);

}  // namespace botarena::meanmax
