// Mazes in messages, for both of the maze games.
#pragma once

#include "botarena/v1/games/maze.pb.h"
#include "sdk/games/maze/grid.h"
#include "sdk/games/state.h"

namespace botarena::maze {

using v1::maze::Board;
using v1::maze::Outline;

void WriteOutline(const Maze& maze, Outline& outline);

// A maze with no wall but its rim. Sizes out of range are brought into it, and
// goals outside the maze are dropped.
Maze MazeOf(const Outline& outline);

// Writes the maze for spectators. This is the only way that walls leave a
// match: with Sight::kSeats, it writes only those that are in `chart`.
void WriteBoard(const Maze& maze, const Chart& chart, Sight sight,
                Board& board);

// What a board says of one side of a cell.
struct ShownSide {
  bool wall = false;
  bool sensed = false;
};
// `grid` gives the board's size. What is missing from the board is not sensed.
ShownSide SideShown(const Board& board, const Grid& grid, int cell,
                    Heading heading);

void HashMaze(const Maze& maze, Hasher& hasher);

}  // namespace botarena::maze
