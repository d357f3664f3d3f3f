#include "sdk/games/micromouse/players/steering.h"

#include <algorithm>

namespace botarena::micromouse {
namespace {

// In mm/s. A wheel's speed is the robot's, plus or minus the spin.
constexpr double kCruise = 850;
constexpr double kCrawl = 50;
constexpr double kMaxSpin = 500;
// The robot aims this far beyond the middle of a doorway.
constexpr double kAimBeyond = 15;
// It stands still while the cosine of its error of heading is under this.
constexpr double kMinAlignment = 0.6;
// More than it takes to stop from top speed.
constexpr int kBrakingFrames = 6;

// The power that takes a wheel from `speed` to `wanted` in one frame.
double PowerFor(double speed, double wanted) {
  constexpr double kLag = kLagPerTick * kLagPerTick * kLagPerTick * kLagPerTick;
  return (wanted - speed * kLag) / (1 - kLag) * kFullPower / kTopSpeed;
}

// Where the motors cannot give both, steering comes before speed.
Power PowersFor(const Mouse& mouse, double speed, double spin) {
  const double spinning = (mouse.left_speed - mouse.right_speed) / 2;
  const double steer =
      std::clamp<double>(PowerFor(spinning, spin), -kFullPower, kFullPower);
  const double spare = kFullPower - std::abs(steer);
  const double drive =
      std::clamp(PowerFor(mouse.speed(), speed), -spare, spare);
  return {static_cast<int>(drive + steer), static_cast<int>(drive - steer)};
}

Power Brake(const Mouse& mouse) {
  const auto halt = [](double speed) {
    return std::clamp<int>(PowerFor(speed, 0), -kFullPower, kFullPower);
  };
  return {halt(mouse.left_speed), halt(mouse.right_speed)};
}

// Whether the robot can play `power` and then still brake without a touch.
bool IsSafe(const Grid& known, Mouse mouse, Power power) {
  for (int frame = 0; frame <= kBrakingFrames; ++frame) {
    for (int tick = 0; tick < kTicksPerFrame; ++tick) {
      mouse.Tick(power);
      if (Touches(known, mouse.position)) return false;
    }
    power = Brake(mouse);
  }
  return true;
}

// The doorway or, if a post is in the way of that, the middle of the cell.
Vector Aim(const Grid& known, Vector from, Heading way) {
  constexpr int kProbes = 32;
  const int cell = CellUnder(known, from);
  const Vector centre = CentreOf(known, cell);
  const Vector doorway = centre + Along(way) * (kCellPitch / 2 + kAimBeyond);
  for (int i = 1; i < kProbes && known.IsOpen(cell, way); ++i) {
    if (Touches(known, from + (doorway - from) * i * (1.0 / kProbes))) {
      return centre;
    }
  }
  return doorway;
}

}  // namespace

Power SteerOut(const Grid& known, const Mouse& mouse, Heading way) {
  const Vector to_aim = Aim(known, mouse.position, way) - mouse.position;
  const double ahead = to_aim.Dot(mouse.heading) / to_aim.Length();
  const double aside = to_aim.Dot(mouse.heading.Right()) / to_aim.Length();
  const double spin = kMaxSpin * (ahead > 0 ? aside : aside >= 0 ? 1 : -1);
  const double alignment =
      std::max(0.0, (ahead - kMinAlignment) / (1 - kMinAlignment));
  const bool open = known.IsOpen(CellUnder(known, mouse.position), way);
  const double cruise = open ? kCruise * alignment : 0;
  for (const double speed : {cruise, std::min(cruise, kCrawl), 0.0}) {
    const Power power = PowersFor(mouse, speed, spin);
    if (IsSafe(known, mouse, power)) return power;
  }
  return Brake(mouse);
}

}  // namespace botarena::micromouse
