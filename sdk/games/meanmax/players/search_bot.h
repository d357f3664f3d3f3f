// Mean Max's reference bot: a heuristic search, which does not play optimally.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "botarena/v1/envelope.pb.h"
#include "sdk/base/random.h"
#include "sdk/games/meanmax/players/opponent_model.h"

namespace botarena::meanmax {

// Improves a plan for the next few turns by trial and error: it changes an
// order or two, plays the plan out with the referee's rules against scripted
// rivals, and keeps the change unless it is worse. It starts from what is left
// of last turn's plan, and stops after a fixed amount of work.
class SearchBot {
 public:
  SearchBot(const Start& own, const v1::Start& start);

  Move Play(const Frame& frame);

 private:
  static constexpr int kDepth = 5;

  // One looter's order for one turn. Its target is relative to the looter, so
  // that it keeps its sense when an earlier order changes.
  struct PlannedOrder {
    // Follows PlaySteadily instead of `command`.
    bool scripted = true;
    Command command;
  };
  using PlannedTurn = std::array<PlannedOrder, kLooterKinds.size()>;
  using Plan = std::array<PlannedTurn, kDepth>;

  // The world partway through a plan.
  struct Snapshot {
    World world;
    // What the turns that led here were worth.
    double worth = 0;
  };
  // A snapshot before each turn of a plan, and one after the last.
  using Line = std::vector<Snapshot>;

  Commands CommandsFor(const PlannedTurn& orders, const World& world) const;
  // Fills in the snapshots of `trial_` after turn `from`, going on from
  // `best_`'s snapshot before it. Returns the work done.
  int PlayOut(const Plan& plan, int from);
  // Makes `trial_` the best line from turn `from` on.
  void AcceptTrial(int from);
  // Returns the first turn that it changed.
  int Mutate(Plan& plan);
  PlannedOrder RandomOrder(const PlannedOrder& old, const World& world,
                           int slot);
  std::optional<Command> RandomSkill(const World& world, int slot);
  Vec RandomOffset(int reach);

  Start start_;
  int seat_;
  Random random_;
  OpponentModel opponents_;
  Plan plan_;
  Line best_;
  Line trial_;
  // The commands played in the first snapshot of `best_`.
  Commands played_;
};

}  // namespace botarena::meanmax
