// Answers how one bot has done.
#pragma once

#include <functional>

#include "botarena/v1/queries.pb.h"
#include "server/ladder/ladder.h"
#include "server/ranking/ratings.h"
#include "server/store/matches.h"

namespace botarena::server {

// `publish` gives what anybody may see of a match.
absl::StatusOr<v1::BotReport> ReadBotReport(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const v1::GetBotReportRequest& request,
    const std::function<v1::Match(StoredMatch)>& publish);

}  // namespace botarena::server
