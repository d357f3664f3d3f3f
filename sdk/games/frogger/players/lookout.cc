#include "sdk/games/frogger/players/lookout.h"

#include <algorithm>
#include <vector>

#include "sdk/games/frogger/players/crossing_table.h"
#include "sdk/games/frogger/players/solver.h"

namespace botarena::frogger {
namespace {

// By then a slow lane has carried all that was visible past the confined
// columns.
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

CrossingTable LookAhead(const Run& run, const Traffic& traffic, int frames) {
  return {Road(traffic, run.time() + 1, run.time() + frames), kConfinedColumns};
}

}  // namespace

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

  // What is coming probably looks like what is there.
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

}  // namespace botarena::frogger
