// The rules work out the time to every possible collision again after each one,
// and reusing a time would round differently. But a pair that clearly cannot
// touch in this turn stays so until one of the two bounces. So a rough test
// keeps a few candidates, and only their times are worked out, exactly.
#include "sdk/games/meanmax/motion.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "sdk/games/meanmax/broad_phase.h"
#include "sdk/games/meanmax/collisions.h"

namespace botarena::meanmax {
namespace {

// Two vehicles, or one looter for itself and the wall.
using Pair = VehicleSet;

int FirstOf(Pair pair) { return std::countr_zero(pair); }
int SecondOf(Pair pair) { return std::bit_width(pair) - 1; }

struct Collision {
  // Becomes the other collision if that comes first. In a tie the lower indices
  // come first, and the wall before any vehicle.
  void Consider(double other_delay, Pair other) {
    if (other_delay == delay) [[unlikely]] {
      if (std::pair(FirstOf(other), SecondOf(other)) <
          std::pair(FirstOf(pair), SecondOf(pair))) {
        pair = other;
      }
    }
    pair = std::array{pair, other}[other_delay < delay];
    delay = std::min(delay, other_delay);
  }

  // In turns. The default is after the turn's end, and means no collision.
  double delay = 2;
  Pair pair = 0;
};

bool MayReachWall(const Vehicle& vehicle, double time) {
  constexpr double kSafe = kArenaRadius - kLooterRadius - kBroadPhaseSlack;
  const Vec from = vehicle.position;
  const Vec to = from + vehicle.velocity * time;
  return !vehicle.is_tanker() &&
         (Dot(from, from) >= kSafe * kSafe || Dot(to, to) >= kSafe * kSafe);
}

// Most candidates are pairs that have just bounced, which BroadPhase cannot
// tell from those about to. The margin is a million times a position's last
// bit.
bool HaveParted(const Vehicle& a, const Vehicle& b) {
  const Vec offset = a.position - b.position;
  const double reach = a.radius + b.radius + kEpsilon / 2;
  return Dot(offset, a.velocity - b.velocity) >= 0 &&
         Dot(offset, offset) > reach * reach;
}

class Motion {
 public:
  explicit Motion(Vehicles& vehicles)
      : vehicles_(vehicles.data()), count_(static_cast<int>(vehicles.size())) {
    for (int i = 0; i < count_; ++i) broad_phase_.Track(i, vehicles_[i], 0);
    for (int i = 0; i < count_; ++i)
      AddCandidates(i, broad_phase_.Near(i, i, 0));
  }

  void Run(Vehicles& broken) {
    for (Collision next = Next(); next.delay + time_ <= 1; next = Next()) {
      Advance(next.delay);
      Resolve(next.pair, broken);
    }
    Advance(1 - time_);
  }

  bool IsBroken(int index) const { return broken_ & Only(index); }

 private:
  // Pairs `index` with each of `others`, and with the wall if that is near.
  void AddCandidates(int index, VehicleSet others) {
    near_wall_ |= VehicleSet{MayReachWall(vehicles_[index], 1 - time_)}
                  << index;
    for (; others != 0; others &= others - 1) {
      candidates_[candidate_count_++] = Only(index) | (others & -others);
    }
  }

  // Drops every pair that has one of `cleared`.
  void Clear(VehicleSet cleared) {
    near_wall_ &= ~cleared;
    int kept = 0;
    for (int i = 0; i < candidate_count_; ++i) {
      const Pair pair = candidates_[kept] = candidates_[i];
      kept += (pair & cleared) == 0;
    }
    candidate_count_ = kept;
  }

  // Finds new candidates for the vehicles that have just bounced.
  void RefreshCandidates(Pair pair) {
    const int first = FirstOf(pair);
    const int second = SecondOf(pair);
    Clear(pair);
    broad_phase_.Track(first, vehicles_[first], time_);
    broad_phase_.Track(second, vehicles_[second], time_);
    const VehicleSet others = ~(broken_ | Only(first));
    AddCandidates(first, broad_phase_.Near(first, count_, time_) & others);
    if (first == second) return;
    AddCandidates(second,
                  broad_phase_.Near(second, count_, time_) & others & ~pair);
  }

  Collision Next() {
    Collision next;
    for (VehicleSet left = near_wall_; left != 0; left &= left - 1) {
      next.Consider(TimeToWall(vehicles_[FirstOf(left)]), left & -left);
    }
    for (int i = candidate_count_ - 1; i >= 0; --i) {
      const Pair pair = candidates_[i];
      const Vehicle& first = vehicles_[FirstOf(pair)];
      const Vehicle& second = vehicles_[SecondOf(pair)];
      if (HaveParted(first, second)) {
        candidates_[i] = candidates_[--candidate_count_];
      } else {
        next.Consider(TimeToMeet(first, second), pair);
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

  void Resolve(Pair pair, Vehicles& broken) {
    Vehicle& first = vehicles_[FirstOf(pair)];
    Vehicle& second = vehicles_[SecondOf(pair)];
    if (Breaks(first, second)) {
      broken.push_back(second);
      broken_ |= Only(SecondOf(pair));
      Clear(broken_);
      return;
    }
    if (&first == &second) {
      BounceOffWall(first);
    } else {
      Bounce(first, second);
    }
    RefreshCandidates(pair);
  }

  Vehicle* vehicles_;
  int count_;
  double time_ = 0;
  VehicleSet broken_ = 0;
  BroadPhase broad_phase_;
  // The looters, and once each the pairs, that are not ruled out.
  VehicleSet near_wall_ = 0;
  std::array<Pair, (kMaxVehicles - 1) * kMaxVehicles / 2> candidates_;
  int candidate_count_ = 0;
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
