// Mean Max's strongest built-in bot, which takes the contest's time for a turn.
#pragma once

#include <vector>

#include "botarena/v1/envelope.pb.h"
#include "sdk/games/meanmax/players/planner.h"

namespace botarena::meanmax {

// docs/games/meanmax.md tells how the defaults were tuned.
struct ExpertSettings {
  // For a turn, in vehicles moved: about 36 ms.
  int work = 310'000;
  // The share of that which goes on each rival's plan, and the turns of one.
  double rival_share = 0.12;
  int rival_depth = 2;
  PlanSettings own = {.depth = 4,
                      .discount = 0.5,
                      .interim = 0.35,
                      .weights = {.leader = 0.84,
                                  .laggard = 0.585,
                                  .rage = 0.02,
                                  .halving_distance = 920,
                                  .wreck = 0.91,
                                  .tanker = 0.46,
                                  .anticipation = 0.4,
                                  .chase = 0,
                                  .escort = 0.00016,
                                  .rivals_hopes = 0.83,
                                  .oil = 0.15}};
};

// First finds a good plan for each rival, as that rival might, and then plans
// against those.
class ExpertBot {
 public:
  ExpertBot(const Start& own, const v1::Start& start,
            const ExpertSettings& settings = {});

  Move Play(const Frame& frame);

 private:
  void Improve(int seat, const World& world, double share);

  Start start_;
  int seat_;
  ExpertSettings settings_;
  // By seat.
  std::vector<Planner> planners_;
};

}  // namespace botarena::meanmax
