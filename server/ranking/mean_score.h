// Ratings by mean score, for one-seat games that have no par.
#pragma once

#include <vector>

#include "server/store/results.h"

namespace botarena::server {

// Every version that has played, in no order. A run without a score counts as 0
// or, where 0 would be a good score, as twice the round's worst.
absl::StatusOr<std::vector<RatedVersion>> RateByMeanScore(Sql& sql,
                                                          const Round& round);

}  // namespace botarena::server
