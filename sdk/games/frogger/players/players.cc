#include "sdk/games/players.h"

#include "sdk/games/frogger/players/lookout.h"
#include "sdk/games/frogger/players/solver.h"
#include "sdk/games/frogger/rules.h"

namespace botarena::frogger {
namespace {

// Plays the optimum when it is given the traffic, and otherwise by sight.
class ReferenceBot {
 public:
  explicit ReferenceBot(const Start& start) : start_(start) {}

  Move Play(const Frame& frame) {
    if (start_.traffic().empty()) {
      return MoveOf(HopBySight(Run(start_, frame), kGuesses, random_));
    }
    if (played_ == hops_.size()) {
      const Run run(start_, frame);
      hops_ = Solver(run.traffic()).BestHops(run);
      played_ = 0;
    }
    return MoveOf(hops_.empty() ? STAY : hops_[played_++]);
  }

 private:
  static constexpr int kGuesses = 12;

  const Start& start_;
  std::vector<Hop> hops_;
  size_t played_ = 0;
  Random random_{0};
};

Move PlayCautiously(const Start& /*start*/, const Frame& frame) {
  Random unused(0);
  return MoveOf(HopBySight(Run(Start(), frame), 0, unused));
}

class RandomBot {
 public:
  RandomBot(const Start& /*own*/, const v1::Start& start)
      : random_(start.random_seed()) {}

  Move Play(const Frame& frame) {
    const Run run(Start(), frame);
    std::array hops = kHops;
    random_.Shuffle(hops);
    for (const Hop hop : hops) {
      if (run.After(hop).alive()) return MoveOf(hop);
    }
    return MoveOf(STAY);
  }

 private:
  Random random_;
};

// Takes milliseconds, so it needs no budget.
absl::StatusOr<Solution> Solve(const State& state,
                               const SolverBudget& /*budget*/) {
  const Run& run = SoloState<Run>::RulesOf(state);
  Solver solver(run.traffic());
  Solution solution;
  solution.score = solution.bound = solver.BestScore(run).value_or(0);
  for (const Hop hop : solver.BestHops(run)) {
    solution.moves.push_back(WrapMove(MoveOf(hop)));
  }
  return solution;
}

absl::StatusOr<std::vector<Mistake>> Analyse(const State& state,
                                             absl::Span<const v1::Move> moves) {
  Run run = SoloState<Run>::RulesOf(state);
  Solver solver(run.traffic());
  std::vector<Mistake> mistakes;
  std::optional<int> best = solver.BestScore(run);
  for (const v1::Move& move : moves) {
    if (!best || run.over()) break;
    const Run next = run.After(move.frogger().hop());
    const std::optional<int> after = solver.BestScore(next);
    for (const Hop hop : HopsByPreference(run.frog())) {
      if (after != best && solver.BestScore(run.After(hop)) == best) {
        mistakes.push_back({next.time(), *best, after, WrapMove(MoveOf(hop))});
        break;
      }
    }
    run = next;
    best = after;
  }
  return mistakes;
}

}  // namespace

const Players& ThePlayers() {
  static const Players kPlayers = {
      .bots = {{"solver",
                "optimal with sight=all; plans by sight with sight=board",
                BotsOf<Start, ReferenceBot>()},
               {"cautious", "goes forward whenever that is certain to be safe",
                BotsOf(PlayCautiously)},
               {"random", "any hop that survives the frame",
                BotsOf<Start, RandomBot>()}},
      .solve = Solve,
      .analyse = Analyse,
  };
  return kPlayers;
}

}  // namespace botarena::frogger
