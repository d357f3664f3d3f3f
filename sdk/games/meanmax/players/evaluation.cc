#include "sdk/games/meanmax/players/evaluation.h"

#include <algorithm>

#include "sdk/games/meanmax/players/scripts.h"

namespace botarena::meanmax {
namespace {

// The worth of a rival's water, where our own is 1.
constexpr double kLeaderWeight = 0.6;
constexpr double kLaggardWeight = 0.3;
constexpr double kRageWeight = 0.005;
constexpr double kVictory = 20;

// Water at this distance counts half.
constexpr double kHalvingDistance = 1000;
// A wreck is seldom ours for longer than it takes to harvest this much.
constexpr int kUsefulWater = 4;
constexpr double kWreckWeight = 0.5;
constexpr double kTankerWeight = 0.2;
// The cost of each unit from the doof to the leading rival's reaper.
constexpr double kChaseWeight = 0.00005;

// Where the vehicle is about to be.
Vec PositionAhead(const Vehicle& vehicle) {
  return vehicle.position + vehicle.velocity * 0.7;
}

double Nearness(double distance) {
  return kHalvingDistance / (kHalvingDistance + distance);
}

// The best wreck counts in full, and each of them a little.
double WaterInReach(const World& world, Vec reaper) {
  constexpr double kEach = 0.25;
  double best = 0;
  double total = 0;
  for (const Wreck& wreck : world.wrecks()) {
    const double gap =
        std::max(Distance(reaper, wreck.position) - wreck.radius / 2, 0.0);
    const double worth = std::min(wreck.water, kUsefulWater) * Nearness(gap);
    best = std::max(best, worth);
    total += worth;
  }
  return best + kEach * total;
}

// The best tanker for the destroyer to break in front of the reaper.
double TankerInReach(const World& world, Vec reaper, Vec destroyer) {
  double best = 0;
  for (const Vehicle& tanker : world.tankers()) {
    const double way = Distance(destroyer, tanker.position) +
                       Distance(reaper, tanker.position);
    best = std::max(best, tanker.water * Nearness(way / 2));
  }
  return best;
}

}  // namespace

double EvaluateScores(const World& world, int seat) {
  const int leader = LeadingRival(world, seat);
  const int laggard = (0 + 1 + 2) - seat - leader;
  const Player& own = world.player(seat);
  const int to_beat = world.player(leader).score;
  const double standing = own.score - kLeaderWeight * to_beat -
                          kLaggardWeight * world.player(laggard).score +
                          kRageWeight * own.rage;
  if (!world.over()) return standing;
  return standing + kVictory * std::clamp(own.score - to_beat, -1, 1);
}

double EvaluatePosition(const World& world, int seat) {
  if (world.over()) return 0;
  const Vec reaper = PositionAhead(world.looter(seat, REAPER));
  double worth = kWreckWeight * WaterInReach(world, reaper);
  if (world.Has(DESTROYER)) {
    const Vec destroyer = PositionAhead(world.looter(seat, DESTROYER));
    worth += kTankerWeight * TankerInReach(world, reaper, destroyer);
  }
  if (world.Has(DOOF)) {
    const Vehicle& victim = world.looter(LeadingRival(world, seat), REAPER);
    worth -= kChaseWeight *
             Distance(PositionAhead(world.looter(seat, DOOF)), victim.position);
  }
  return worth;
}

}  // namespace botarena::meanmax
