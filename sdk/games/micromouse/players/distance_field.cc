#include "sdk/games/micromouse/players/distance_field.h"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

namespace botarena::micromouse {
namespace {

constexpr double kNoPath = std::numeric_limits<double>::infinity();
// From the middle of a doorway. The line between two outer gates around a
// corner just grazes the post.
constexpr std::array kGateOffsets = {-30.0, 0.0, 30.0};

}  // namespace

DistanceField::DistanceField(const maze::Maze& maze)
    : maze_(maze), gates_of_(maze.grid.cells()) {
  for (int cell = 0; cell < maze.grid.cells(); ++cell) {
    for (const Heading side : {maze::kEast, maze::kSouth}) {
      if (maze.grid.IsOpen(cell, side)) AddGates(cell, side);
    }
  }
  Flood();
}

void DistanceField::AddGates(int cell, Heading side) {
  const int beyond = maze_.grid.Neighbour(cell, side);
  const Vector middle =
      CentreOf(maze_.grid, cell) + Along(side) * (kCellPitch / 2);
  const bool at_goal = maze_.IsGoal(cell) || maze_.IsGoal(beyond);
  for (const double offset : kGateOffsets) {
    gates_of_[cell].push_back(gates_.size());
    gates_of_[beyond].push_back(gates_.size());
    gates_.push_back({.position = middle + Along(side).Right() * offset,
                      .cells = {cell, beyond},
                      .distance = at_goal ? 0 : kNoPath});
  }
}

void DistanceField::Flood() {
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
  for (int i = 0; i < std::ssize(gates_); ++i) {
    if (gates_[i].distance == 0) waiting.emplace(0, i);
  }
  while (!waiting.empty()) {
    const auto [distance, index] = waiting.top();
    waiting.pop();
    const Gate& gate = gates_[index];
    if (distance > gate.distance) continue;
    for (const int cell : gate.cells) {
      for (const int other : gates_of_[cell]) {
        const double through =
            distance + (gates_[other].position - gate.position).Length();
        if (through >= gates_[other].distance) continue;
        gates_[other].distance = through;
        waiting.emplace(through, other);
      }
    }
  }
}

double DistanceField::At(Vector point) const {
  double least = kNoPath;
  for (const int index : gates_of_[CellUnder(maze_.grid, point)]) {
    const Gate& gate = gates_[index];
    if (gate.distance >= least) continue;
    least = std::min(least, gate.distance + (gate.position - point).Length());
  }
  return least;
}

}  // namespace botarena::micromouse
