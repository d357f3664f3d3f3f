// The anytime solver: it has a plan almost at once, then shortens it and raises
// a lower bound until the two meet or the budget ends.
#pragma once

#include "absl/status/statusor.h"
#include "sdk/games/cluclu/rules.h"
#include "sdk/games/players.h"

namespace botarena::cluclu {

struct SolvedStage {
  Plan plan;
  // No plan has fewer ticks.
  int bound = 0;
};

// FailedPrecondition if the stage is proved to have no plan. If the budget ends
// with neither a plan nor that proof: Cancelled after a stop, and otherwise
// ResourceExhausted.
absl::StatusOr<SolvedStage> SolveStage(const Stage& stage,
                                       const SolverBudget& budget);

}  // namespace botarena::cluclu
