// The protocol of cg-brutaltester's older referees, whose commands begin with
// "###". It has no clock, scores or view. See docs/codingame.md.
#pragma once

#include <memory>

#include "sdk/match/own_games/game_file.h"
#include "sdk/match/own_games/referee_protocol.h"

namespace botarena {

std::unique_ptr<RefereeProtocol> OpenBrutaltesterProtocol(
    const GameFile& file, const v1::Setup& setup);

}  // namespace botarena
