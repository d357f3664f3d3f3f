// The last round of a closed ladder, in which all entrants play equally often.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "server/config/ladder.h"
#include "server/store/fixtures.h"

namespace botarena::server {

// With one seat, everyone plays the same `matches` seeds, a seed at a time.
// With more, `matches` is rounded up until each can take every seat equally
// often, and `filler` takes the seats for which there are too few entrants.
std::vector<Fixture> DrawFixtures(std::vector<int64_t> entrants, int seats,
                                  int matches, int64_t filler,
                                  const std::function<int64_t()>& draw_seed);

// Begins the round among each account's newest upload that has built. Does
// nothing if it has begun, or if one of the ladder's uploads is not built yet.
absl::Status BeginClosingRound(Sql& sql, const Ladder& ladder, int64_t filler,
                               const std::function<int64_t()>& draw_seed);

}  // namespace botarena::server
