// The text protocol of the mackorone/mms simulator.
#pragma once

#include "sdk/games/line_protocol.h"

namespace botarena::maze {

// Plays task=race only.
TextProtocol MmsProtocol();

}  // namespace botarena::maze
