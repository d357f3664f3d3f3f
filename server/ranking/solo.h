// Ratings in percent of par, for games of one seat.
#pragma once

#include <vector>

#include "server/ranking/standings.h"
#include "server/store/rounds.h"

namespace botarena::server {

// Sets the mean and its 95% interval. As a prior, the interval counts two
// further runs of 0 and two of 100, so that a short streak proves nothing.
void RateByPercent(const PercentTotals& totals, v1::Standing& standing);

// Takes one match out, but leaves `best`.
void RemoveMatch(double percent, PercentTotals& totals);

// Every version that has played, in no order.
absl::StatusOr<std::vector<RatedVersion>> RateByPercentOfPar(
    Sql& sql, const Round& round);

}  // namespace botarena::server
