// A finished match as the browser's viewer reads it: the Replay of types.js.
#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "sdk/base/json.h"
#include "sdk/match/replay.h"

namespace botarena {

// The run's views as a JSON list. Empty if too long for a page, or stopped.
std::optional<std::string> ViewsOf(Replay& replay,
                                   const std::stop_token& stop = {});

// Empty if the game has no analysis, or it fails.
Json MistakesOf(const Replay& run);

// `rest` is an object with the other members. The views stay text, since a tree
// of them would take ten times the memory.
std::string ReplayJson(const std::string& views, const std::string& par_views,
                       const Json& rest);

}  // namespace botarena
