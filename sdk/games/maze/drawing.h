// Mazes in a terminal.
#pragma once

#include "botarena/v1/games/maze.pb.h"
#include "sdk/games/picture.h"

namespace botarena::maze {

// From one post of a drawn maze to the next.
inline constexpr int kDrawnColumns = 4;
inline constexpr int kDrawnLines = 2;

inline constexpr Style kRobotStyle = {Colour::kBlack, Colour::kYellow};

// Walls that were sensed are heavy, and the others, if revealed, are dashed.
// A cell with a side not yet sensed is dark, and holds a dot.
Picture DrawBoard(const v1::maze::Board& board);

// The board with the robot on it, and a caption.
Picture DrawRun(const v1::maze::View& view);

}  // namespace botarena::maze
