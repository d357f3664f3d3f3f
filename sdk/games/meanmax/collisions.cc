#include "sdk/games/meanmax/collisions.h"

namespace botarena::meanmax {
namespace {

constexpr double kMinRebound = 30;

// The impulse that stops motion along `normal`.
inline Vec StoppingImpulse(Vec normal, Vec velocity, double inverse_mass) {
  return normal *
         (Dot(normal, velocity) / (Dot(normal, normal) * inverse_mass));
}

// The impulse that follows the stopping impulse, and drives the bodies apart.
inline Vec Rebound(Vec stop) {
  const Vec half = stop * 0.5;
  const double strength = Length(half);
  const bool weak = strength > kEpsilon && strength < kMinRebound;
  return weak ? half * (kMinRebound / strength) : half;
}

inline void Shift(Vehicle& vehicle, Vec target, double length) {
  const double distance = Distance(vehicle.position, target);
  if (distance < kEpsilon) return;
  vehicle.position =
      vehicle.position + (target - vehicle.position) * (length / distance);
}

}  // namespace

void Bounce(Vehicle& a, Vehicle& b) {
  const Vec stop =
      StoppingImpulse(a.position - b.position, a.velocity - b.velocity,
                      (a.mass + b.mass) / (a.mass * b.mass));
  const Vec rebound = Rebound(stop);
  a.velocity = a.velocity - stop * (1 / a.mass) - rebound * (1 / a.mass);
  b.velocity = b.velocity + stop * (1 / b.mass) + rebound * (1 / b.mass);

  const double gap =
      (Distance(a.position, b.position) - a.radius - b.radius) / 2;
  if (gap <= 0) {
    Shift(a, b.position, gap - kEpsilon);
    Shift(b, a.position, gap - kEpsilon);
  }
}

void BounceOffWall(Vehicle& looter) {
  const double inverse_mass = 1 / looter.mass;
  const Vec stop =
      StoppingImpulse(looter.position, looter.velocity, inverse_mass);
  looter.velocity =
      looter.velocity - stop * inverse_mass - Rebound(stop) * inverse_mass;

  const double overlap = Length(looter.position) + looter.radius - kArenaRadius;
  if (overlap >= 0) Shift(looter, kCentre, overlap + kEpsilon);
}

}  // namespace botarena::meanmax
