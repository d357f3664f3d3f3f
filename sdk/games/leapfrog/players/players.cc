#include "sdk/games/players.h"

#include "sdk/base/random.h"
#include "sdk/games/leapfrog/players/solver.h"

namespace botarena::leapfrog {
namespace {

Move PlaySafely(const Start& /*start*/, const Frame& frame) {
  return MoveOf(SafeMove(River(frame)).value_or(0));
}

Move PlayRandomly(const Start& /*start*/, const Frame& frame, Random& random) {
  const std::vector<int> stones = River(frame).LegalMoves();
  return MoveOf(stones.empty() ? 0 : random.Pick(stones));
}

absl::StatusOr<Solution> Solve(const State& state,
                               const SolverBudget& /*budget*/) {
  River river = SoloState<River>::RulesOf(state);
  Solution solution;
  while (const std::optional<int> stone = SafeMove(river)) {
    river.Play(*stone);
    solution.moves.push_back(WrapMove(MoveOf(*stone)));
  }
  solution.score = solution.bound = river.score();
  return solution;
}

// All solutions are equally long, so the only mistake is the fatal one.
absl::StatusOr<std::vector<Mistake>> Analyse(const State& state,
                                             absl::Span<const v1::Move> moves) {
  River river = SoloState<River>::RulesOf(state);
  Start teams;
  river.Write(teams);
  for (const v1::Move& move : moves) {
    if (river.solved()) break;
    River next = river.After(move.leapfrog().stone());
    if (!CanBeSolved(next)) {
      return std::vector<Mistake>{
          {.frame = river.score() + 1,
           .best_before = MovesToSolve(teams.left(), teams.right()),
           .better = WrapMove(MoveOf(SafeMove(river).value_or(0)))}};
    }
    river = std::move(next);
  }
  return std::vector<Mistake>();
}

}  // namespace

const Players& ThePlayers() {
  static const Players kPlayers = {
      .bots = {{"solver", "solves every level", BotsOf(PlaySafely)},
               {"random", "any legal move", RandomBotsOf(PlayRandomly)}},
      .solve = Solve,
      .analyse = Analyse,
  };
  return kPlayers;
}

}  // namespace botarena::leapfrog
