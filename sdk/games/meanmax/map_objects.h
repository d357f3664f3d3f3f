// The vehicles, wrecks and effects on Mean Max's map.
#pragma once

#include <algorithm>
#include <array>

#include "absl/container/inlined_vector.h"
#include "botarena/v1/games/meanmax.pb.h"
#include "sdk/games/meanmax/geometry.h"

namespace botarena::meanmax {

using v1::meanmax::Kind;
using enum v1::meanmax::Kind;

inline constexpr int kSeats = 3;
inline constexpr int kTopLeague = 3;
inline constexpr std::array kLooterKinds = {REAPER, DESTROYER, DOOF};

inline constexpr double kArenaRadius = 6000;
inline constexpr double kTownRadius = 3000;
inline constexpr double kLooterRadius = 400;
inline constexpr double kEffectRadius = 1000;
// What each tar adds to a vehicle that it covers.
inline constexpr double kTarMass = 10;

// The most tankers, or league 0 wrecks, that a level gives each seat.
inline constexpr int kMaxSupplies = 3;
inline constexpr int kMaxVehicles =
    kSeats * (std::ssize(kLooterKinds) + kMaxSupplies);

// A seat has this many of kLooterKinds, from the first.
constexpr int LootersPerSeat(int league) {
  return std::min<int>(league + 1, kLooterKinds.size());
}

// The radius of a tanker that holds `capacity`, and of its wreck.
constexpr double RadiusFor(int capacity) { return 400 + 50.0 * capacity; }

struct Vehicle {
  Vec position;
  Vec velocity;
  // During a turn this includes tar.
  double mass = 0;
  double radius = kLooterRadius;
  int id = 0;
  Kind kind = REAPER;
  // A looter's driver. For a tanker it is the seat whose schedule replaces it,
  // which bots are not told.
  int seat = 0;
  int water = 0;
  int capacity = 0;

  bool operator==(const Vehicle&) const = default;

  bool is_tanker() const { return kind == TANKER; }
  bool full() const { return water >= capacity; }

  double clean_mass() const {
    constexpr std::array kEmptyMass = {0.5, 1.5, 1.0, 2.5};
    return kEmptyMass[kind - REAPER] + 0.5 * water;
  }

  double friction() const {
    constexpr std::array kFriction = {0.2, 0.3, 0.25, 0.4};
    return kFriction[kind - REAPER];
  }

  // Accelerates towards `target`, or away from it if `strength` is negative.
  void Push(Vec target, double strength) {
    const double distance = Distance(position, target);
    if (distance <= kEpsilon) return;
    velocity = velocity + (target - position) * (strength / mass / distance);
  }
};

struct Wreck {
  Vec position;
  double radius = 0;
  int id = 0;
  int water = 0;
  // In league 0, the seat whose schedule replaces it.
  int seat = 0;
};

struct Effect {
  Vec position;
  int id = 0;
  Kind kind = TAR;
  // The turns for which it will still act.
  int lifetime = 0;

  bool Covers(const Vehicle& vehicle) const {
    return Distance(position, vehicle.position) <=
           kEffectRadius + vehicle.radius;
  }
};

// These allocate only when they outgrow their usual size, which vehicles never
// do.
using Vehicles = absl::InlinedVector<Vehicle, kMaxVehicles>;
using Wrecks = absl::InlinedVector<Wreck, 32>;
using Effects = absl::InlinedVector<Effect, 8>;

}  // namespace botarena::meanmax
