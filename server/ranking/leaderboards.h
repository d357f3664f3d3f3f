// Gives pages of a leaderboard.
#pragma once

#include "botarena/v1/queries.pb.h"
#include "server/ladder/ladder.h"
#include "server/ranking/ratings.h"

namespace botarena::server {

absl::StatusOr<v1::Leaderboard> ReadLeaderboard(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const v1::GetLeaderboardRequest& request);

}  // namespace botarena::server
