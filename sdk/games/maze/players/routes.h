// Shortest drives through a grid.
#pragma once

#include <limits>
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
  // By Place.
  std::vector<int> steps_;
};

}  // namespace botarena::maze
