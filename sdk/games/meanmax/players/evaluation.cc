#include "sdk/games/meanmax/players/evaluation.h"

#include <algorithm>

#include "sdk/games/meanmax/players/scripts.h"

namespace botarena::meanmax {
namespace {

constexpr double kVictory = 20;

int LaggingRival(int seat, int leader) { return (0 + 1 + 2) - seat - leader; }

class Prospects {
 public:
  Prospects(const World& world, const Weights& weights)
      : world_(world), weights_(weights) {}

  // Where the looter is about to be.
  Vec Ahead(int seat, Kind kind) const {
    const Vehicle& looter = world_.looter(seat, kind);
    return looter.position + looter.velocity * weights_.anticipation;
  }

  // The best wreck counts in full, and each of them a little.
  double WaterInReach(Vec reaper) const {
    double best = 0;
    double total = 0;
    for (const Wreck& wreck : world_.wrecks()) {
      const double gap =
          std::max(Distance(reaper, wreck.position) - wreck.radius / 2, 0.0);
      const double worth = UsefulWater(wreck) * Nearness(gap);
      best = std::max(best, worth);
      total += worth;
    }
    return best + weights_.each_wreck * total;
  }

  // The best tanker for the destroyer to break in front of the reaper.
  double TankerInReach(Vec reaper, Vec destroyer) const {
    double best = 0;
    for (const Vehicle& tanker : world_.tankers()) {
      const double way = Distance(destroyer, tanker.position) +
                         Distance(reaper, tanker.position);
      best = std::max(best, tanker.water * Nearness(way / 2));
    }
    return best;
  }

 private:
  double Nearness(double distance) const {
    return weights_.halving_distance / (weights_.halving_distance + distance);
  }

  double UsefulWater(const Wreck& wreck) const {
    int oiled_turns = 0;
    for (const Effect& effect : world_.effects()) {
      const Vec offset = effect.position - wreck.position;
      if (effect.kind == OIL &&
          Dot(offset, offset) < kEffectRadius * kEffectRadius)
        oiled_turns = std::max(oiled_turns, effect.lifetime);
    }
    return std::min<double>(wreck.water, weights_.useful_water) *
           (1 - weights_.oil * oiled_turns);
  }

  const World& world_;
  const Weights& weights_;
};

}  // namespace

double EvaluateScores(const World& world, int seat, const Weights& weights) {
  const int leader = LeadingRival(world, seat);
  const Player& own = world.player(seat);
  const int to_beat = world.player(leader).score;
  const double standing =
      own.score - weights.leader * to_beat -
      weights.laggard * world.player(LaggingRival(seat, leader)).score +
      weights.rage * own.rage;
  if (!world.over()) return standing;
  return standing + kVictory * std::clamp(own.score - to_beat, -1, 1);
}

double EvaluatePosition(const World& world, int seat, const Weights& weights) {
  if (world.over()) return 0;
  const Prospects prospects(world, weights);
  const int leader = LeadingRival(world, seat);
  const Vec reaper = prospects.Ahead(seat, REAPER);
  double worth = weights.wreck * prospects.WaterInReach(reaper);
  if (world.Has(DESTROYER)) {
    const Vec destroyer = prospects.Ahead(seat, DESTROYER);
    worth += weights.tanker * prospects.TankerInReach(reaper, destroyer) -
             weights.escort * Distance(reaper, destroyer);
  }
  if (world.Has(DOOF)) {
    worth -= weights.chase * Distance(prospects.Ahead(seat, DOOF),
                                      world.looter(leader, REAPER).position);
  }
  if (weights.rivals_hopes == 0) return worth;
  const auto hopes_of = [&prospects](int rival) {
    return prospects.WaterInReach(prospects.Ahead(rival, REAPER));
  };
  return worth - weights.rivals_hopes * weights.wreck *
                     (weights.leader * hopes_of(leader) +
                      weights.laggard * hopes_of(LaggingRival(seat, leader)));
}

}  // namespace botarena::meanmax
