#include "sdk/match/par.h"

#include "sdk/base/status.h"
#include "sdk/match/local_match.h"

namespace botarena {

absl::StatusOr<ParRun> ComputePar(const Level& level, const Players& players,
                                  const SolverBudget& budget) {
  const GameFacts& facts = level.game->facts();
  if (facts.seats != 1) {
    return Invalid(facts.name, " has ", facts.seats,
                   " seats, so a level has no best play of its own");
  }
  const BuiltinBot& reference = players.bots.front();
  const std::string name = kBuiltinPrefix + reference.name;
  const absl::StatusOr<Solution> solution =
      players.solve ? players.solve(*level.start, budget)
                    : absl::UnimplementedError("no solver");
  ParRun run;
  if (solution.ok()) {
    run.record = PlayScript(level, name, solution->moves).record;
    run.bound = solution->bound;
  } else if (absl::IsUnimplemented(solution.status())) {
    run.record = PlayLocally({.level = level,
                              .seats = {{name, reference.make}},
                              .stop = budget.stop})
                     .record;
  } else {
    return solution.status();
  }
  const v1::SeatResult& result = run.record.seats(0).result();
  if (result.outcome() != v1::OUTCOME_FINISHED) {
    return absl::FailedPreconditionError(
        absl::StrCat(name, " did not finish the level: ", result.reason()));
  }
  run.par.set_score(result.score());
  run.par.set_optimal(run.bound == result.score());
  return run;
}

}  // namespace botarena
