#include "sdk/games/maze/players/routes.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace botarena::maze {

Routes::Routes(const Grid& grid, const std::vector<int>& targets, Turns turns)
    : grid_(grid),
      turn_steps_(turns == Turns::kFree ? 0 : 1),
      steps_(2 * grid.cells(), kNoRoute) {
  std::deque<std::pair<int, Heading>> waiting;
  const auto reach = [&](int cell, Heading heading, int steps, bool free) {
    if (steps >= steps_[Place(cell, heading)]) return;
    steps_[Place(cell, heading)] = steps;
    waiting.emplace(free ? waiting.begin() : waiting.end(), cell, heading);
  };
  for (const int cell : targets) {
    for (const Heading heading : {kNorth, kEast}) reach(cell, heading, 0, true);
  }
  while (!waiting.empty()) {
    const auto [cell, heading] = waiting.front();
    waiting.pop_front();
    const int steps = steps_[Place(cell, heading)];
    reach(cell, Turned(heading, 1), steps + turn_steps_, turn_steps_ == 0);
    for (const Heading way : {heading, Opposite(heading)}) {
      if (!grid.IsOpen(cell, way)) continue;
      reach(grid.Neighbour(cell, way), way, steps + 1, false);
    }
  }
}

Routes::Exit Routes::BestExit(int cell, Heading heading) const {
  Exit best;
  for (const int quarters : {0, 1, 3, 2}) {
    const Heading way = Turned(heading, quarters);
    if (!grid_.IsOpen(cell, way)) continue;
    const int onward = steps_[Place(grid_.Neighbour(cell, way), way)];
    if (onward == kNoRoute) continue;
    const int steps = quarters % 2 * turn_steps_ + 1 + onward;
    if (steps < best.steps) best = {way, steps};
  }
  return best;
}

std::vector<Heading> Routes::From(int cell, Heading heading) const {
  std::vector<Heading> ways;
  if (BestExit(cell, heading).steps == kNoRoute) return ways;
  do {
    heading = BestExit(cell, heading).way;
    cell = grid_.Neighbour(cell, heading);
    ways.push_back(heading);
  } while (steps_[Place(cell, heading)] > 0);
  return ways;
}

std::optional<Heading> WayToExplore(const Chart& chart,
                                    const std::vector<int>& goals, Turns turns,
                                    int cell, Heading heading) {
  const Grid& hopeful = chart.hopeful();
  const Routes to_goal(hopeful, goals, turns);
  std::vector<int> unsensed;
  int along = hopeful.start();
  for (const Heading way : to_goal.From(along, kNorth)) {
    const int next = hopeful.Neighbour(along, way);
    if (!chart.Knows(along, way)) {
      if (along == cell) return way;
      if (next == cell) return Opposite(way);
      unsensed.insert(unsensed.end(), {along, next});
    }
    along = next;
  }
  if (unsensed.empty()) return std::nullopt;
  // The best route jumps about while little is known, and chasing it would
  // waste steps. So the first trip goes straight for the goal.
  const bool found_goal = std::ranges::any_of(
      goals, [&](int goal) { return chart.certain().passages(goal) != 0; });
  if (!found_goal) return to_goal.BestExit(cell, heading).way;
  return Routes(hopeful, unsensed, turns).BestExit(cell, heading).way;
}

}  // namespace botarena::maze
