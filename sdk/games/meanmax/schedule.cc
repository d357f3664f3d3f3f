#include "sdk/games/meanmax/schedule.h"

#include <algorithm>
#include <numbers>

#include "sdk/games/meanmax/trigonometry.h"

namespace botarena::meanmax {
namespace {

using std::numbers::pi;

// The looters are drawn after a list of this length, which no match uses up.
constexpr int kListLength = 500;
constexpr int kSmallestSize = 4;
constexpr int kSizes = 6;

struct Entry {
  int size;
  // The direction, as a fraction of a seat's third of the circle.
  double fraction;
};

Entry DrawEntry(LevelRandom& random) {
  const int size = kSmallestSize + random.Below(kSizes);
  return {size, random.Fraction()};
}

// Gives up as soon as two touch, counting those that still wait at the centre.
bool TryToPlace(Vehicles& looters, int per_seat, LevelRandom& random) {
  for (Vehicle& looter : looters) looter.position = kCentre;
  for (int slot = 0; slot < per_seat; ++slot) {
    const double distance = random.Fraction() * (kArenaRadius - kLooterRadius);
    const double fraction = random.Fraction();
    for (int seat = 0; seat < kSeats; ++seat) {
      Vehicle& placed = looters[seat * per_seat + slot];
      placed.position =
          UnitVector((seat + fraction) * (pi * 2 / kSeats)) * distance;
      const auto touches = [&](const Vehicle& other) {
        return &other != &placed &&
               Distance(placed.position, other.position) <= 2 * kLooterRadius;
      };
      if (std::ranges::any_of(looters, touches)) return false;
    }
  }
  return true;
}

}  // namespace

Schedule::Schedule(LevelRandom random)
    : supplies_per_seat_(1 + random.Below(kMaxSupplies)),
      list_start_(random),
      cursors_{random, random, random} {}

Vehicles Schedule::PlaceLooters(int league) const {
  const int per_seat = LootersPerSeat(league);
  Vehicles looters;
  for (int id = 0; id < kSeats * per_seat; ++id) {
    looters.push_back(
        {.id = id, .kind = kLooterKinds[id % per_seat], .seat = id / per_seat});
  }
  LevelRandom random = list_start_;
  for (int i = 0; i < kListLength; ++i) DrawEntry(random);
  while (!TryToPlace(looters, per_seat, random)) continue;
  return looters;
}

Supply Schedule::Take(int seat) {
  const Entry entry = DrawEntry(cursors_[seat]);
  return {entry.size, UnitVector((seat + entry.fraction) * pi * 2 / kSeats)};
}

void Schedule::Hash(Hasher& hasher) const {
  hasher.Add(supplies_per_seat_, list_start_.Fingerprint());
  for (const LevelRandom& cursor : cursors_) hasher.Add(cursor.Fingerprint());
}

}  // namespace botarena::meanmax
