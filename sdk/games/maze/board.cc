#include "sdk/games/maze/board.h"

#include <algorithm>
#include <string_view>

namespace botarena::maze {
namespace {

constexpr std::string_view kHex = "0123456789abcdef";

// The bits of a digit of Board.sides. `heading` is east or south.
constexpr int WallBit(Heading heading) { return heading == kEast ? 1 : 2; }
constexpr int SensedBit(Heading heading) { return WallBit(heading) << 2; }

}  // namespace

void WriteOutline(const Maze& maze, Outline& outline) {
  outline.set_width(maze.grid.width());
  outline.set_height(maze.grid.height());
  for (const int goal : maze.goals) {
    v1::maze::Cell& cell = *outline.add_goals();
    cell.set_x(maze.grid.XOf(goal));
    cell.set_y(maze.grid.YOf(goal));
  }
}

Maze MazeOf(const Outline& outline) {
  Maze maze = {Grid::Open(std::clamp(outline.width(), 1, kMaxSide),
                          std::clamp(outline.height(), 1, kMaxSide))};
  for (const v1::maze::Cell& goal : outline.goals()) {
    if (goal.x() >= 0 && goal.x() < maze.grid.width() && goal.y() >= 0 &&
        goal.y() < maze.grid.height()) {
      maze.goals.push_back(maze.grid.CellAt(goal.x(), goal.y()));
    }
  }
  std::ranges::sort(maze.goals);
  return maze;
}

void WriteBoard(const Maze& maze, const Chart& chart, Sight sight,
                Board& board) {
  WriteOutline(maze, *board.mutable_outline());
  board.set_revealed(sight == Sight::kEverything);
  const Grid& shown = board.revealed() ? maze.grid : chart.hopeful();
  std::string& sides = *board.mutable_sides();
  sides.resize(shown.cells());
  for (int cell = 0; cell < shown.cells(); ++cell) {
    int digit = 0;
    for (const Heading heading : {kEast, kSouth}) {
      if (!shown.IsOpen(cell, heading)) digit |= WallBit(heading);
      if (chart.Knows(cell, heading)) digit |= SensedBit(heading);
    }
    sides[cell] = kHex[digit];
  }
}

ShownSide SideShown(const Board& board, const Grid& grid, int cell,
                    Heading heading) {
  if (!grid.HasNeighbour(cell, heading)) return {.wall = true, .sensed = true};
  if (heading == kNorth || heading == kWest) {
    cell = grid.Neighbour(cell, heading);
    heading = Opposite(heading);
  }
  if (cell >= std::ssize(board.sides())) return {};
  const size_t digit = kHex.find(board.sides()[cell]);
  if (digit == kHex.npos) return {};
  return {.wall = (digit & WallBit(heading)) != 0,
          .sensed = (digit & SensedBit(heading)) != 0};
}

void HashMaze(const Maze& maze, Hasher& hasher) {
  hasher.Add(maze.grid.width(), maze.grid.height(), maze.goals.size());
  for (int cell = 0; cell < maze.grid.cells(); ++cell) {
    hasher.Add(maze.grid.passages(cell));
  }
  for (const int goal : maze.goals) hasher.Add(goal);
}

}  // namespace botarena::maze
