#include "sdk/games/maze/grid.h"

#include <algorithm>

namespace botarena::maze {

Grid::Grid(int width, int height)
    : width_(width),
      height_(height),
      strides_{-width, 1, width, -1},
      passages_(width * height) {}

Grid Grid::Open(int width, int height) {
  Grid grid(width, height);
  for (int cell = 0; cell < grid.cells(); ++cell) {
    for (const Heading heading : {kEast, kSouth}) {
      if (grid.HasNeighbour(cell, heading)) grid.SetOpen(cell, heading, true);
    }
  }
  return grid;
}

bool Grid::HasNeighbour(int cell, Heading heading) const {
  return heading == kNorth   ? YOf(cell) > 0
         : heading == kEast  ? XOf(cell) < width_ - 1
         : heading == kSouth ? YOf(cell) < height_ - 1
                             : XOf(cell) > 0;
}

std::vector<bool> Grid::Reachable() const {
  std::vector<bool> reached(cells());
  reached[start()] = true;
  for (std::vector<int> waiting = {start()}; !waiting.empty();) {
    const int cell = waiting.back();
    waiting.pop_back();
    for (const Heading heading : kHeadings) {
      const int next = Neighbour(cell, heading);
      if (!IsOpen(cell, heading) || reached[next]) continue;
      reached[next] = true;
      waiting.push_back(next);
    }
  }
  return reached;
}

std::vector<int> Grid::Centre() const {
  std::vector<int> centre;
  for (int y = (height_ - 1) / 2; y <= height_ / 2; ++y) {
    for (int x = (width_ - 1) / 2; x <= width_ / 2; ++x) {
      centre.push_back(CellAt(x, y));
    }
  }
  return centre;
}

bool Maze::IsGoal(int cell) const {
  return std::ranges::binary_search(goals, cell);
}

}  // namespace botarena::maze
