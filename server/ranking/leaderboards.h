// Answers questions about standings.
#pragma once

#include "botarena/v1/queries.pb.h"
#include "server/config/ladder.h"
#include "server/ranking/ratings.h"

namespace botarena::server {

// Every version that has a rating in the round, in no order. On a fixed level
// that is each name's best.
absl::StatusOr<std::vector<RatedVersion>> RateVersions(Sql& sql,
                                                       Ratings& ratings,
                                                       const Round& round);

// The lines of the round's leaderboard, best first.
absl::StatusOr<std::vector<RatedVersion>> Rank(Sql& sql, Ratings& ratings,
                                               const Round& round);

absl::StatusOr<v1::Leaderboard> ReadLeaderboard(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const v1::GetLeaderboardRequest& request);

}  // namespace botarena::server
