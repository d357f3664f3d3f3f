// The running totals behind the leaderboards.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <vector>

#include "botarena/v1/match.pb.h"
#include "server/store/rounds.h"

namespace botarena::server {

// Units of par_totals in one percent.
inline constexpr double kParUnitsPerPercent = 100;

inline int64_t ToParUnits(double percent) {
  return std::llround(kParUnitsPerPercent * percent);
}

// Counts the match stored as `serial`, once. `version_ids` are in seat order.
// Where ratings are in percent of par, wait until its par is known.
absl::Status AddToTotals(Sql& sql, const Round& round, int64_t serial,
                         const v1::Match& match,
                         const std::vector<int64_t>& version_ids);

// Takes a match of several seats out again.
absl::Status RemoveFromTotals(Sql& sql, const Round& round,
                              const v1::Match& match,
                              const std::vector<int64_t>& version_ids);
// With one seat, works out the totals of a name's versions afresh.
absl::Status Recount(Sql& sql, const Round& round, const std::string& bot);

// By version: the matches that do not count, as no par was found for them.
absl::StatusOr<std::map<int64_t, int>> CountMatchesWithoutPar(Sql& sql,
                                                              int64_t round_id);

}  // namespace botarena::server
