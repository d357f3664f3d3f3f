// How often a stream with nothing to say says so.
#pragma once

#include "sdk/match/clock.h"

namespace botarena::server {

// Well within the time after which a proxy closes a quiet stream, which is a
// minute for nginx. A heartbeat also finds a peer whose host has vanished.
inline constexpr Duration kHeartbeatInterval = std::chrono::seconds(10);

}  // namespace botarena::server
