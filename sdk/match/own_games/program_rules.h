// The rules of an own game, which a referee program gives.
#pragma once

#include <memory>

#include "sdk/match/own_games/own_game.h"

namespace botarena {

std::unique_ptr<Rules> ProgramRules(const OwnGame& game, const v1::Setup& setup,
                                    Waiting waiting);

}  // namespace botarena
