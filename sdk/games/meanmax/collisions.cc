#include "sdk/games/meanmax/collisions.h"

namespace botarena::meanmax {
namespace {

constexpr double kMinRebound = 30;

// The equation for the times at which `offset + velocity * time` is `reach`
// long.
struct Quadratic {
  Quadratic(Vec offset, Vec velocity, double reach)
      : a(Dot(velocity, velocity)),
        b(2 * Dot(offset, velocity)),
        discriminant(b * b - 4 * a * (Dot(offset, offset) - reach * reach)) {}

  // The earlier time for a `sign` of -1 and the later for 1, if it is to come.
  double FutureRoot(double sign) const {
    const double time = (-b + sign * std::sqrt(discriminant)) / (2 * a);
    return time > 0 ? time : kNoMeeting;
  }

  double a;
  double b;
  double discriminant;
};

// The impulse that stops motion along `normal`.
Vec StoppingImpulse(Vec normal, Vec velocity, double inverse_mass) {
  return normal *
         (Dot(normal, velocity) / (Dot(normal, normal) * inverse_mass));
}

// The impulse that follows it.
Vec Rebound(Vec stop) {
  const Vec half = stop * 0.5;
  const double strength = Length(half);
  const bool weak = strength > kEpsilon && strength < kMinRebound;
  return weak ? half * (kMinRebound / strength) : half;
}

void Shift(Vehicle& vehicle, Vec target, double length) {
  const double distance = Distance(vehicle.position, target);
  if (distance < kEpsilon) return;
  vehicle.position =
      vehicle.position + (target - vehicle.position) * (length / distance);
}

}  // namespace

double TimeToWall(const Vehicle& looter) {
  if (Length(looter.position) + looter.radius >= kArenaRadius) return 0;
  const Quadratic path(looter.position, looter.velocity,
                       kArenaRadius - looter.radius);
  if (path.a == 0 || path.discriminant <= 0) return kNoMeeting;
  return path.FutureRoot(1);
}

double TimeToMeet(const Vehicle& a, const Vehicle& b) {
  const Vec offset = a.position - b.position;
  const double reach = a.radius + b.radius;
  if (Length(offset) <= reach) return 0;
  const Quadratic path(offset, a.velocity - b.velocity, reach);
  if (path.a == 0 || path.discriminant < 0) return kNoMeeting;
  return path.FutureRoot(-1);
}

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
