// A quick, rough test of which vehicles may meet. It errs only towards "may",
// so its own rounding never shows in a match.
#pragma once

#include <array>
#include <cstdint>

#include "sdk/games/meanmax/map_objects.h"

namespace botarena::meanmax {

// A bit for each index into the vehicles.
using VehicleSet = uint32_t;

constexpr VehicleSet Only(int index) { return VehicleSet{1} << index; }

// What a rough test adds to each reach: hundreds of times its rounding error.
inline constexpr float kBroadPhaseSlack = 1;

// Follows straight paths in single precision, four at a time.
class BroadPhase {
 public:
  // Notes the path of a vehicle that is where it is at `now`.
  void Track(int index, const Vehicle& vehicle, double now) {
    const Vec origin = vehicle.position - vehicle.velocity * now;
    Paths& paths = paths_[index / kLanes];
    const int lane = index % kLanes;
    paths.x[lane] = static_cast<float>(origin.x);
    paths.y[lane] = static_cast<float>(origin.y);
    paths.vx[lane] = static_cast<float>(vehicle.velocity.x);
    paths.vy[lane] = static_cast<float>(vehicle.velocity.y);
    paths.radius[lane] = static_cast<float>(vehicle.radius);
  }

  // The vehicles below index `end` that the one at `index` may touch from `now`
  // to the end of the turn. It may count itself.
  VehicleSet Near(int index, int end, double now) const {
    const Paths& own = paths_[index / kLanes];
    const int lane = index % kLanes;
    const Floats earliest = Floats{} + static_cast<float>(now);
    const Floats latest = Floats{} + 1;
    Bits near = {};
    Bits bits = {1, 2, 4, 8};
    for (int group = 0; group * kLanes < end; ++group, bits <<= kLanes) {
      const Paths& others = paths_[group];
      Floats x = others.x - own.x[lane];
      Floats y = others.y - own.y[lane];
      const Floats vx = others.vx - own.vx[lane];
      const Floats vy = others.vy - own.vy[lane];
      // When they are closest. Two that keep pace get 0 / 0, and so `earliest`.
      Floats time = -(x * vx + y * vy) / (vx * vx + vy * vy);
      time = time > earliest ? time : earliest;
      time = time < latest ? time : latest;
      x += vx * time;
      y += vy * time;
      const Floats reach =
          others.radius + (own.radius[lane] + kBroadPhaseSlack);
      near |= (x * x + y * y <= reach * reach) & bits;
    }
    return (near[0] | near[1] | near[2] | near[3]) & (Only(end) - 1);
  }

 private:
  // GCC and Clang compile these to the host's vector instructions.
  static constexpr int kLanes = 4;
  using Floats [[gnu::vector_size(kLanes * sizeof(float))]] = float;
  using Bits [[gnu::vector_size(kLanes * sizeof(int32_t))]] = int32_t;

  // Positions are those at the start of the turn, had the path always been so.
  struct Paths {
    Floats x, y, vx, vy, radius;
  };

  std::array<Paths, (kMaxVehicles + kLanes - 1) / kLanes> paths_ = {};
};

}  // namespace botarena::meanmax
