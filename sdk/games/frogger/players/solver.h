// Frogger, solved exactly.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "sdk/games/frogger/players/crossing_table.h"
#include "sdk/games/frogger/rules.h"

namespace botarena::frogger {

// Knows the best final score from any position on one traffic. A score is
// crossings times a bonus, so it is the best of 17 plans: stay confined, or
// touch one of the 16 sets of corners. Each plan has a table of crossings,
// built only if the plan could win.
class Solver {
 public:
  // `traffic` must have an end, and outlive the solver.
  explicit Solver(const Traffic& traffic);

  // Empty if the frog cannot survive.
  std::optional<int> BestScore(const Run& run);

  // Hops that reach BestScore(run), to the end of the match.
  std::vector<Hop> BestHops(Run run);

 private:
  static constexpr int kCornerSets = 16;

  struct Plan {
    int score = 0;
    bool confined = false;
    // The corners still to be touched, as in Frog::corners.
    int corners = 0;
  };

  // `most_left` is what any frog in the place of `run` could still cross.
  std::optional<Plan> BestPlan(const Run& run, std::optional<int> most_left);
  const CrossingTable<WholeBoard>& TableFor(int corners);

  const Traffic& traffic_;
  CrossingTable<ConfinedStrip> confined_;
  std::array<std::unique_ptr<CrossingTable<WholeBoard>>, kCornerSets> roaming_;
};

// Every hop, those that make progress first.
std::array<Hop, 5> HopsByPreference(const Frog& frog);

}  // namespace botarena::frogger
