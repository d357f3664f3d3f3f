// The protocol of a referee that was made with CodinGame's SDK: blocks of
// lines, each under a header such as "[[VIEW] 2]". See docs/codingame.md.
#pragma once

#include <memory>

#include "sdk/match/own_games/game_file.h"
#include "sdk/match/own_games/referee_protocol.h"

namespace botarena {

// `file` must outlive the protocol.
std::unique_ptr<RefereeProtocol> OpenCodinGameProtocol(const GameFile& file,
                                                       const v1::Setup& setup);

}  // namespace botarena
