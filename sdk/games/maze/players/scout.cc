#include "sdk/games/maze/players/scout.h"

#include <algorithm>

namespace botarena::maze {

std::optional<Heading> WayToScout(const Chart& chart,
                                  const std::vector<int>& goals, Turns turns,
                                  int cell, Heading heading) {
  const Grid& hopeful = chart.hopeful();
  const Routes to_goal(hopeful, goals, turns);
  std::vector<int> doubtful;
  int along = hopeful.start();
  for (const Heading way : to_goal.From(along, kNorth)) {
    const int next = hopeful.Neighbour(along, way);
    if (!chart.Knows(along, way)) {
      if (along == cell) return way;
      if (next == cell) return Opposite(way);
      doubtful.insert(doubtful.end(), {along, next});
    }
    along = next;
  }
  if (doubtful.empty()) return std::nullopt;
  // The best route jumps about while little is known, and chasing it would
  // waste steps. So the first trip goes straight for the goal.
  const bool found_goal = std::ranges::any_of(
      goals, [&](int goal) { return chart.certain().passages(goal) != 0; });
  if (!found_goal) return to_goal.BestExit(cell, heading).way;
  return Routes(hopeful, doubtful, turns).BestExit(cell, heading).way;
}

}  // namespace botarena::maze
