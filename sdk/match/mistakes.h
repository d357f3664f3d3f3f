// Puts an analysis into words.
#pragma once

#include <string>

#include "sdk/games/players.h"

namespace botarena {

// What `played` cost and what was better, without the frame's number.
std::string DescribeMistake(const Game& game, const v1::Move& played,
                            const Mistake& mistake);

}  // namespace botarena
