#include "sdk/games/players.h"

#include <algorithm>
#include <vector>

#include "sdk/games/frogger/players/crossing_table.h"
#include "sdk/games/frogger/players/solver.h"
#include "sdk/games/frogger/rules.h"

namespace botarena::frogger {
namespace {

// In this many frames a slow lane carries all that was visible past the
// confined columns.
constexpr int kSafetyFrames = 34;
// Guesses look this far ahead and up to a crossing further, so that a hop is
// not judged by where one horizon happens to fall.
constexpr int kGuessFrames = 16;
constexpr int kFramesPerCrossing = 12;
// What an express lane brings in during kSafetyFrames.
constexpr int kUnseenCells = 2 * kSafetyFrames + 4;

// The board of `run`, with `unseen(board)` on both sides of each lane.
template <typename Unseen>
Traffic Extended(const Run& run, Unseen unseen) {
  LaneTexts texts;
  for (int lane = 1; lane <= kLanes; ++lane) {
    const std::string board = run.traffic().Show(lane, run.time());
    const std::string beyond = unseen(board);
    texts[lane - 1].append(beyond).append(board).append(beyond);
  }
  return Traffic::SeenAt(run.time(), std::move(texts), -kUnseenCells);
}

CrossingTable<ConfinedStrip> LookAhead(const Run& run, const Traffic& traffic,
                                       int frames) {
  return {traffic, run.time() + 1, run.time() + frames};
}

// The hop for a confined frog that sees only the board of `run`. It considers
// only hops that keep a way to a safe zone open whatever drives in, so it never
// dies. Of those it takes the one that crosses most often over `guesses` at the
// unseen traffic. With no guesses it takes the first that makes progress.
Hop HopBySight(const Run& run, int guesses, Random& random) {
  struct Candidate {
    Hop hop;
    Run next;
    int crossings = 0;
  };

  const Run worst = run.On(Extended(
      run, [](const std::string&) { return std::string(kUnseenCells, '#'); }));
  const CrossingTable escapes = LookAhead(run, worst.traffic(), kSafetyFrames);
  std::vector<Candidate> candidates;
  for (const Hop hop : HopsByPreference(run.frog())) {
    Run next = worst.After(hop);
    if (escapes.CrossingsLeft(next)) candidates.push_back({hop, next});
  }
  if (candidates.empty()) return STAY;

  // Guesses that the unseen traffic looks like the traffic on the board.
  const auto more_of_the_same = [&random](const std::string& board) {
    std::string cells;
    while (cells.size() < kUnseenCells) {
      cells.append(board, random.Below(kColumns));
    }
    cells.resize(kUnseenCells);
    return cells;
  };
  for (int guess = 0; guess < guesses && candidates.size() > 1; ++guess) {
    const CrossingTable table =
        LookAhead(run, Extended(run, more_of_the_same),
                  kGuessFrames + guess % kFramesPerCrossing);
    for (Candidate& candidate : candidates) {
      candidate.crossings += candidate.next.frog().crossings +
                             table.CrossingsLeft(candidate.next).value_or(0);
    }
  }
  return std::ranges::max_element(candidates, {}, &Candidate::crossings)->hop;
}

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

Move PlayRandomly(const Start& /*start*/, const Frame& frame, Random& random) {
  const Run run(Start(), frame);
  std::array hops = kHops;
  random.Shuffle(hops);
  for (const Hop hop : hops) {
    if (run.After(hop).alive()) return MoveOf(hop);
  }
  return MoveOf(STAY);
}

// Takes milliseconds, so it needs no budget.
absl::StatusOr<Solution> Solve(const State& state,
                               const SolverBudget& /*budget*/) {
  Run run = SoloState<Run>::RulesOf(state);
  const std::vector<Hop> hops = Solver(run.traffic()).BestHops(run);
  Solution solution;
  solution.moves.resize(hops.size());
  for (size_t i = 0; i < hops.size(); ++i) {
    Emplace<Move>(solution.moves[i]).set_hop(hops[i]);
    run.Play(hops[i]);
  }
  solution.score = solution.bound = run.score();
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
                RandomBotsOf(PlayRandomly)}},
      .solve = Solve,
      .analyse = Analyse,
  };
  return kPlayers;
}

}  // namespace botarena::frogger
