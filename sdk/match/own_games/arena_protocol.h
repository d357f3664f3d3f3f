// The arena's own protocol for referees: a JSON object on each line.
#pragma once

#include <memory>

#include "sdk/match/own_games/referee_protocol.h"

namespace botarena {

std::unique_ptr<RefereeProtocol> OpenArenaProtocol(const v1::Setup& setup);

// An error names the field, and says what it must be.
absl::StatusOr<RefereeMessage> ReadRefereeMessage(absl::string_view line,
                                                  int seats);

}  // namespace botarena
