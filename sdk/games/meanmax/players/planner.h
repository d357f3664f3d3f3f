// The search behind Mean Max's strong bots.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "sdk/base/random.h"
#include "sdk/games/meanmax/players/evaluation.h"

namespace botarena::meanmax {

// The defaults are the solver's.
struct PlanSettings {
  static constexpr int kDeepest = 8;

  // The turns of a plan, up to kDeepest.
  int depth = 5;
  // What a turn is worth, against the one before it.
  double discount = 0.85;
  // The weight of EvaluatePosition within a plan, where it is 1 at the end.
  double interim = 0.15;
  // The shares of the kinds of change, in percent. The rest are new directions.
  int scripted_percent = 10;
  int skill_percent = 12;
  int nudge_percent = 33;
  Weights weights;
};

// Improves one seat's plan for the next few turns by trial and error: it
// changes an order or two, plays the plan out with the referee's rules, and
// keeps the change unless it is worse.
class Planner {
 public:
  // The rivals' commands in a turn of the plan, counted from 0.
  using Forecast =
      absl::FunctionRef<std::array<Commands, kSeats>(const World&, int turn)>;

  Planner(int seat, const PlanSettings& settings, uint32_t random_seed)
      : seat_(seat), settings_(settings), random_(random_seed) {}

  // Goes on to the next turn, with what is left of the plan.
  void Advance();
  // `work` is counted in vehicles moved for one turn.
  void Improve(const World& world, int work, Forecast rivals);
  // What the plan says for `world`, in which `turn` of its turns are over.
  Commands CommandsFor(const World& world, int turn) const {
    return CommandsFor(plan_[turn], world);
  }

 private:
  // One looter's order for one turn. Its target is relative to the looter, so
  // that it keeps its sense when an earlier order changes.
  struct PlannedOrder {
    // Follows PlaySteadily instead of `command`.
    bool scripted = true;
    Command command;
  };
  using PlannedTurn = std::array<PlannedOrder, kLooterKinds.size()>;
  // Its turns from `depth` on follow the script.
  using Plan = std::array<PlannedTurn, PlanSettings::kDeepest>;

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
  int PlayOut(const Plan& plan, int from, Forecast rivals);
  // Makes `trial_` the best line from turn `from` on.
  void AcceptTrial(int from);
  // Returns the first turn that it changed.
  int Mutate(Plan& plan);
  PlannedOrder RandomOrder(const PlannedOrder& old, const World& world,
                           int slot);
  std::optional<Command> RandomSkill(const World& world, int slot);
  Vec RandomOffset(int reach);

  int seat_;
  PlanSettings settings_;
  Random random_;
  Plan plan_;
  Line best_;
  Line trial_;
};

}  // namespace botarena::meanmax
