// The rules work out the time to every possible collision again after each one,
// and reusing a time would round differently. But a pair that clearly cannot
// touch in this turn stays so until one of the two bounces. So a rough test
// keeps a few suspects, and only their times are worked out, exactly.
#include "sdk/games/meanmax/motion.h"

#include <bit>
#include <cstdint>

#include "sdk/games/meanmax/collisions.h"

namespace botarena::meanmax {
namespace {

// What the rough tests add to each reach: far more than any rounding error.
constexpr double kSlack = 1;

// A bit for each index into the vehicles.
using Set = uint32_t;

constexpr Set Only(int index) { return Set{1} << index; }

// Between two vehicles with `first` < `second`, or with both the same between
// that one and the wall.
struct Collision {
  double delay = kNoMeeting;
  int first = 0;
  int second = 0;
};

bool MayReachWall(const Vehicle& vehicle, double time) {
  constexpr double kSafe = kArenaRadius - kLooterRadius - kSlack;
  const Vec from = vehicle.position;
  const Vec to = from + vehicle.velocity * time;
  return !vehicle.is_tanker() &&
         std::max(Dot(from, from), Dot(to, to)) >= kSafe * kSafe;
}

// The squared distance is convex in time, so it stays above its tangent.
bool MayMeet(const Vehicle& a, const Vehicle& b, double time) {
  const Vec offset = a.position - b.position;
  const double closing = std::min(Dot(offset, a.velocity - b.velocity), 0.0);
  const double reach = a.radius + b.radius + kSlack;
  return Dot(offset, offset) + 2 * time * closing <= reach * reach;
}

class Motion {
 public:
  explicit Motion(Vehicles& vehicles)
      : vehicles_(vehicles.data()), count_(static_cast<int>(vehicles.size())) {
    for (int i = 0; i < count_; ++i) suspects_[i] = SuspectsOf(i, i + 1);
  }

  void Run(Vehicles& broken) {
    for (Collision next = Next(); next.delay + time_ <= 1; next = Next()) {
      Advance(next.delay);
      Resolve(next, broken);
    }
    Advance(1 - time_);
  }

  bool IsBroken(int index) const { return broken_ & Only(index); }

 private:
  // The vehicles from index `from` that the one at `index` may still meet. Its
  // own bit stands for the wall.
  Set SuspectsOf(int index, int from) const {
    const Vehicle& vehicle = vehicles_[index];
    const double left = 1 - time_;
    Set near = 0;
    for (int other = from; other < count_; ++other) {
      near |= Set{MayMeet(vehicle, vehicles_[other], left)} << other;
    }
    return (near & ~broken_ & ~Only(index)) | Set{MayReachWall(vehicle, left)}
                                                  << index;
  }

  void Reconsider(int index) {
    const Set near = IsBroken(index) ? 0 : SuspectsOf(index, 0);
    for (int earlier = 0; earlier < index; ++earlier) {
      suspects_[earlier] &= ~Only(index);
      suspects_[earlier] |= (near >> earlier & 1) << index;
    }
    suspects_[index] = near >> index << index;
  }

  // Of collisions at the same time, the rules take the first in this order.
  Collision Next() const {
    Collision next;
    for (int i = 0; i < count_; ++i) {
      for (Set left = suspects_[i]; left != 0; left &= left - 1) {
        const int j = std::countr_zero(left);
        const double delay = i == j ? TimeToWall(vehicles_[i])
                                    : TimeToMeet(vehicles_[i], vehicles_[j]);
        if (delay < next.delay) next = {delay, i, j};
      }
    }
    return next;
  }

  void Advance(double delay) {
    for (int i = 0; i < count_; ++i) {
      Vehicle& vehicle = vehicles_[i];
      vehicle.position = vehicle.position + vehicle.velocity * delay;
    }
    time_ += delay;
  }

  void Resolve(const Collision& collision, Vehicles& broken) {
    Vehicle& first = vehicles_[collision.first];
    Vehicle& second = vehicles_[collision.second];
    if (collision.first == collision.second) {
      BounceOffWall(first);
    } else if (Breaks(first, second)) {
      broken.push_back(second);
      broken_ |= Only(collision.second);
    } else {
      Bounce(first, second);
      Reconsider(collision.first);
    }
    Reconsider(collision.second);
  }

  Vehicle* vehicles_;
  int count_;
  double time_ = 0;
  Set broken_ = 0;
  // By a collision's `first`, each `second` that is not ruled out.
  std::array<Set, kMaxVehicles> suspects_;
};

}  // namespace

Vehicles DriveOneTurn(Vehicles& vehicles) {
  Vehicles broken;
  Motion motion(vehicles);
  motion.Run(broken);
  if (broken.empty()) return broken;
  for (int i = static_cast<int>(vehicles.size()) - 1; i >= 0; --i) {
    if (motion.IsBroken(i)) vehicles.erase(vehicles.begin() + i);
  }
  return broken;
}

}  // namespace botarena::meanmax
