// Shortest drives through a grid, and exploring for the shortest one.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "sdk/games/maze/grid.h"

namespace botarena::maze {

// Whether a quarter turn costs a step, as a drive to the next cell does.
enum class Turns { kCostAStep, kFree };

// The fewest steps from everywhere to the nearest of some cells. The robot
// reverses as cheaply as it advances, so only its axis matters.
class Routes {
 public:
  static constexpr int kNoRoute = std::numeric_limits<int>::max();

  // `grid` must outlive the object.
  Routes(const Grid& grid, const std::vector<int>& targets,
         Turns turns = Turns::kCostAStep);

  // The way to leave `cell` on a shortest drive to a target in another cell,
  // and that drive's steps. Of equally good ways, straight on is preferred.
  struct Exit {
    Heading way = kNorth;
    int steps = kNoRoute;
  };
  Exit BestExit(int cell, Heading heading) const;

  // The ways taken from cell to cell on that drive; empty if there is none.
  std::vector<Heading> From(int cell, Heading heading) const;

 private:
  static int Place(int cell, Heading heading) { return 2 * cell + heading % 2; }

  const Grid& grid_;
  int turn_steps_;
  // The steps to the nearest target, indexed by Place.
  std::vector<int> steps_;
};

// The way to leave `cell` in search of the best route from the start to
// `goals`. It may lead through a side not yet sensed. There is none once the
// route that is best if all such sides are open has been sensed throughout,
// since nothing can then beat it, or once no route can exist.
std::optional<Heading> WayToExplore(const Chart& chart,
                                    const std::vector<int>& goals, Turns turns,
                                    int cell, Heading heading);

}  // namespace botarena::maze
