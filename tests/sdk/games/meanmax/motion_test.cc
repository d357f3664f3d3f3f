#include "sdk/games/meanmax/motion.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <numeric>
#include <tuple>

#include "sdk/base/random.h"
#include "sdk/games/meanmax/collisions.h"
#include "sdk/games/meanmax/rules.h"
#include "sdk/games/meanmax/trigonometry.h"

namespace botarena::meanmax {
namespace {

using std::numbers::pi;

// As the rules state it: after each collision, every pair is looked at again.
Vehicles DrivePlainly(Vehicles& vehicles) {
  const auto advance = [&](double delay) {
    for (Vehicle& each : vehicles) {
      each.position = each.position + each.velocity * delay;
    }
  };
  Vehicles broken;
  for (double time = 0;;) {
    double least = kNoMeeting;
    Vehicle* first = nullptr;
    Vehicle* second = nullptr;
    for (Vehicle *a = vehicles.data(), *end = vehicles.end(); a != end; ++a) {
      for (Vehicle* b = a->is_tanker() ? a + 1 : a; b != end; ++b) {
        const double delay = a == b ? TimeToWall(*a) : TimeToMeet(*a, *b);
        if (delay < least)
          std::tie(least, first, second) = std::tuple(delay, a, b);
      }
    }
    advance(least + time <= 1 ? least : 1 - time);
    if ((time += least) > 1) return broken;
    if (first == second) {
      BounceOffWall(*first);
    } else if (Breaks(*first, *second)) {
      broken.push_back(*second);
      vehicles.erase(second);
    } else {
      Bounce(*first, *second);
    }
  }
}

// The most vehicles, packed on a grid of touching discs or nearly so. Speeds
// come from a few values, so that ties and grazes are common.
Vehicles Crowd(Random& random) {
  constexpr int kColumns = 5;
  const double pitch = 800 + random.Pick(std::array{0, 1, 2, 100, 200, 500});
  const double speed = random.Pick(std::array{1, 100, 200, 800});
  const double east = random.Pick(std::array{2000, 4900});
  std::array<int, kMaxVehicles> cells;
  std::iota(cells.begin(), cells.end(), 0);
  Vehicles vehicles;
  random.Shuffle(cells);
  for (int id = 0; id < kMaxVehicles; ++id) {
    const int row = cells[id] / kColumns - 1;
    Vehicle vehicle = {
        .position = {east - cells[id] % kColumns * pitch, row * pitch},
        .velocity = {speed * random.Between(-1, 1),
                     speed * random.Between(-1, 1)},
        .id = id,
        .kind = id < kMaxVehicles / 2 ? kLooterKinds[id % 3] : TANKER};
    vehicle.mass = vehicle.clean_mass() + (random.Below(8) == 0) * kTarMass;
    vehicles.push_back(vehicle);
  }
  return vehicles;
}

TEST(Motion, TakesNoShortCutThatShowsEvenInACrowd) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    Vehicles quick = Crowd(random);
    Vehicles plain = quick;
    ASSERT_TRUE(DriveOneTurn(quick) == DrivePlainly(plain)) << trial;
    ASSERT_TRUE(quick == plain) << trial;
  }
}

TEST(Motion, AGrazeIsACollision) {
  Vehicles vehicles = {
      {.position = {-500, 0}, .velocity = {1000, 0}, .mass = 1},
      {.position = {0, 800}, .mass = 1, .id = 1}};
  DriveOneTurn(vehicles);
  EXPECT_GT(vehicles[1].position.y, 800);
}

TEST(Round, SendsHalvesAwayFromZeroAndNothingElse) {
  for (const double half : {0.5, 1.5, 2.5, 4095.5, 8191.5}) {
    for (const double value :
         {half, std::nextafter(half, 0), std::nextafter(half, 1e9)}) {
      EXPECT_EQ(Round(value), std::lround(value));
      EXPECT_EQ(Round(-value), std::lround(-value));
    }
  }
  EXPECT_FALSE(std::signbit(Round(Vec{-0.25, 0}).x));
}

// Whether `value` is the nearest double to `exact`, as far as a long double
// can tell.
bool IsNearest(double value, long double exact) {
  const long double error = exact - value;
  const double neighbour = std::nextafter(value, error > 0 ? 2.0 : -2.0);
  return std::abs(error) <= 0.502L * std::abs(neighbour - value);
}

TEST(UnitVector, IsCorrectlyRounded) {
  Random random(2);
  std::vector<double> angles = {0, 1e-17, pi / 4, pi / 2, pi, pi * 1.5, pi * 2};
  for (int i = 0; i < 100'000; ++i)
    angles.push_back(random.Fraction() * 2 * pi);
  for (const double angle : angles) {
    const Vec unit = UnitVector(angle);
    const long double wide = angle;
    ASSERT_TRUE(IsNearest(unit.x, std::cos(wide))) << angle;
    ASSERT_TRUE(IsNearest(unit.y, std::sin(wide))) << angle;
  }
}

}  // namespace
}  // namespace botarena::meanmax
