#include "sdk/match/par.h"

#include <utility>

#include "sdk/base/status.h"
#include "sdk/match/local_match.h"
#include "sdk/match/results.h"

namespace botarena {

absl::StatusOr<ParRun> ComputePar(const Level& level, const Players& players,
                                  const SolverBudget& budget,
                                  ParRecord wanted) {
  const GameFacts& facts = level.game->facts();
  if (level.seats() != 1) {
    return Invalid(facts.name, " has ", level.seats(),
                   " seats, so a level has no best play of its own");
  }
  const BuiltinBot* reference = players.solver();
  if (reference == nullptr) return Invalid(facts.name, " has no solver here");
  const std::string name = kBuiltinPrefix + reference->name;
  absl::StatusOr<Solution> solution =
      players.solve ? players.solve(*level.start, budget)
                    : absl::UnimplementedError("no solver");
  ParRun run;
  if (solution.ok()) {
    run.moves = std::move(solution->moves);
    run.record = wanted == ParRecord::kWhole
                     ? PlayScript(level, name, run.moves).record
                     : ScoreScript(level, name, run.moves);
    run.moves.resize(run.record.seats(0).think_us_size());
    run.bound = solution->bound;
  } else if (absl::IsUnimplemented(solution.status())) {
    PlayedMatch played = PlayLocally({.level = level,
                                      .seats = {{name, reference->make}},
                                      .stop = budget.stop});
    run.record = std::move(played.record);
    const auto& moves = run.record.seats(0).moves();
    run.moves.assign(moves.begin(), moves.end());
    const v1::SeatResult& result = run.record.seats(0).result();
    if (result.outcome() == v1::OUTCOME_VOID &&
        played.rules_report.fault.ok()) {
      return absl::UnavailableError(result.reason());
    }
  } else {
    return solution.status();
  }
  const v1::SeatResult& result = run.record.seats(0).result();
  if (!HasScore(result)) {
    return absl::FailedPreconditionError(
        absl::StrCat(name, " did not finish the level: ", result.reason()));
  }
  SetScore(ScoreOf(result), run.par);
  run.par.set_optimal(run.bound == result.score());
  if (facts.is_own()) run.par.set_higher_is_better(facts.higher_is_better);
  return run;
}

}  // namespace botarena
