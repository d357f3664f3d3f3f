// The leaderboards of one-seat games.
#pragma once

#include <cstdint>
#include <vector>

#include "server/ranking/standings.h"
#include "server/store/rounds.h"

namespace botarena::server {

// Sums over one version's matches, in the whole units of ToParUnits.
struct PercentTotals {
  int matches = 0;
  int64_t sum = 0;
  int64_t sum_of_squares = 0;
  int64_t best = 0;

  // Takes one match out, but leaves `best`.
  void Remove(double percent);
};

// Sets the mean and its 95% interval. As a prior, the interval counts two
// further runs of 0 and two of 100, so that a short streak proves nothing.
void RateByPercent(const PercentTotals& totals, v1::Standing& standing);

absl::StatusOr<PercentTotals> ReadPercentTotals(Sql& sql, const Round& round,
                                                int64_t version_id);

// Every version that has played, in no order.
absl::StatusOr<std::vector<RatedVersion>> RateByPercentOfPar(
    Sql& sql, const Round& round);

// By best score, then the game's tie-break, then who got there first. A name
// with no finished run is not listed.
absl::StatusOr<std::vector<RatedVersion>> RankByBestScore(Sql& sql,
                                                          const Round& round);

}  // namespace botarena::server
