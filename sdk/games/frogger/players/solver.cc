#include "sdk/games/frogger/players/solver.h"

#include <bit>

namespace botarena::frogger {

std::array<Hop, 5> HopsByPreference(const Frog& frog) {
  return {frog.forward(), STAY, LEFT, RIGHT, frog.forward() == UP ? DOWN : UP};
}

Solver::Solver(const Traffic& traffic)
    : traffic_(traffic), confined_(traffic, 0, traffic.frames()) {}

std::optional<int> Solver::BestScore(const Run& run) {
  const std::optional<Plan> plan =
      BestPlan(run, TableFor(0).CrossingsLeft(run));
  return plan ? std::optional(plan->score) : std::nullopt;
}

std::vector<Hop> Solver::BestHops(Run run) {
  std::vector<Hop> hops;
  const std::optional<Plan> plan = BestPlan(run, MostCrossingsLeft(run));
  if (!plan) return hops;
  // The crossings that the plan ends with; -1 if it is out of reach.
  const auto total = [&](const Run& from) {
    const std::optional<int> left =
        plan->confined ? confined_.CrossingsLeft(from)
                       : TableFor(plan->corners & ~from.frog().corners)
                             .CrossingsLeft(from);
    return left ? from.frog().crossings + *left : -1;
  };
  const int target = total(run);
  while (!run.over()) {
    for (const Hop hop : HopsByPreference(run.frog())) {
      if (Run next = run.After(hop); total(next) == target) {
        hops.push_back(hop);
        run = std::move(next);
        break;
      }
    }
  }
  return hops;
}

std::optional<Solver::Plan> Solver::BestPlan(const Run& run,
                                             std::optional<int> most_left) {
  if (!most_left) return std::nullopt;
  const Frog& frog = run.frog();
  const int most = frog.crossings + *most_left;

  Plan best = {.score = -1};
  if (const auto left = confined_.CrossingsLeft(run); left && frog.confined) {
    best = {ScoreOf(frog.crossings + *left, 0, true), true, 0};
  }
  for (int corners = 0; corners < kCornerSets; ++corners) {
    if ((corners & frog.corners) != 0) continue;
    const int touched =
        std::popcount(static_cast<unsigned>(corners | frog.corners));
    if (ScoreOf(most, touched, false) <= best.score) continue;
    if (const auto left = TableFor(corners).CrossingsLeft(run)) {
      const int score = ScoreOf(frog.crossings + *left, touched, false);
      if (score > best.score) best = {score, false, corners};
    }
  }
  return best;
}

const CrossingTable<WholeBoard>& Solver::TableFor(int corners) {
  using Table = CrossingTable<WholeBoard>;
  if (roaming_[corners] == nullptr) {
    std::vector<Table::RequiredCorner> required;
    for (const int row : {kNorthRow, kSouthRow}) {
      for (const int column : {0, kColumns - 1}) {
        if (const int corner = corners & CornerAt(row, column)) {
          required.push_back({row, column, &TableFor(corners & ~corner)});
        }
      }
    }
    roaming_[corners] =
        std::make_unique<Table>(traffic_, 0, traffic_.frames(), required);
  }
  return *roaming_[corners];
}

}  // namespace botarena::frogger
