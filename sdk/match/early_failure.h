// The likely cause of a program's failure before its first move.
#pragma once

#include <string>

#include "sdk/games/game.h"
#include "sdk/match/process_host.h"

namespace botarena {

struct EarlyFailure {
  const Game& game;
  const std::string& protocol;
  const OptionValues& options;
  v1::Outcome outcome;
  bool has_read_input;
  // Whether it got through the handshake, if its protocol has one.
  bool was_ready;
  // The end of its standard error.
  const std::string& log;
};

// Words to add to the reason, which quote nothing of the log. Empty if the
// reason says it all.
std::string ExplainEarlyFailure(const EarlyFailure& failure,
                                const child::ProcessHost& host);

}  // namespace botarena
