// The parts of a viewer's screen.
#pragma once

#include <string>

#include "sdk/games/game.h"

namespace botarena::client {

// The board under a line for each seat, with its score and think time.
Picture DrawPanel(const Game& game, const v1::Match& match,
                  const v1::View& view);

// "frogger, match 7f3k2m9q1xwz" or "frogger, seed 7".
std::string DescribeTitle(const v1::Match& match);

// Writes `text` below all else, after `gap` blank lines, wrapped at spaces.
void WriteBelow(Picture& picture, int gap, const std::string& text,
                Style style = {});

}  // namespace botarena::client
