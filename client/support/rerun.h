// Shows a bot the frames of a recorded seat, so that its author can debug it.
#pragma once

#include <stop_token>

#include "sdk/games/bot.h"
#include "sdk/match/replay.h"

namespace botarena::client {

// There is no clock. The match follows the record whatever the bot answers.
// Prints the bot's logs, and each move that differs from the recorded one.
void Rerun(Replay replay, int seat, Bot& bot, const std::stop_token& stop);

}  // namespace botarena::client
