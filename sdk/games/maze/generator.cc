#include "sdk/games/maze/generator.h"

#include <algorithm>
#include <utility>

namespace botarena::maze {
namespace {

// One time in this many, digging goes on from any cell dug so far instead of
// the latest. That gives junctions as well as long corridors.
constexpr int kBranchEvery = 40;

void DigTree(Grid& grid, Random& random) {
  grid.SetOpen(grid.start(), kNorth, true);
  std::vector<int> growing = {grid.Neighbour(grid.start(), kNorth)};
  while (!growing.empty()) {
    if (random.Below(kBranchEvery) == 0) {
      std::swap(growing[random.Below(growing.size())], growing.back());
    }
    const int cell = growing.back();
    std::vector<Heading> ways;
    for (const Heading heading : kHeadings) {
      if (grid.HasNeighbour(cell, heading) &&
          grid.passages(grid.Neighbour(cell, heading)) == 0) {
        ways.push_back(heading);
      }
    }
    if (ways.empty()) {
      growing.pop_back();
      continue;
    }
    const Heading way = random.Pick(ways);
    grid.SetOpen(cell, way, true);
    growing.push_back(grid.Neighbour(cell, way));
  }
}

void OpenLoops(int loops, Grid& grid, Random& random) {
  std::vector<std::pair<int, Heading>> walls;
  for (int cell = 0; cell < grid.cells(); ++cell) {
    for (const Heading heading : {kEast, kSouth}) {
      if (cell != grid.start() && grid.HasNeighbour(cell, heading) &&
          !grid.IsOpen(cell, heading)) {
        walls.emplace_back(cell, heading);
      }
    }
  }
  random.Shuffle(walls);
  walls.resize(std::min<size_t>(walls.size(), loops));
  for (const auto& [cell, heading] : walls) grid.SetOpen(cell, heading, true);
}

}  // namespace

Grid GenerateMaze(int size, int loops, int64_t seed, Generator generator) {
  Grid grid(size, size);
  Random random(seed, generator);
  DigTree(grid, random);
  OpenLoops(loops, grid, random);
  return grid;
}

}  // namespace botarena::maze
