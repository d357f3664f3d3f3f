// Leaderboards: fetched whole, and put in words.
#pragma once

#include <string>

#include "botarena/v1/queries.pb.h"
#include "sdk/cpp/client.h"

namespace botarena::client {

// Fetches every page. `round` 0 means the current one.
absl::StatusOr<v1::Leaderboard> FetchStandings(const Client& client,
                                               const std::string& ladder,
                                               int round);

// One decimal for a percentage of par, and none on other scales.
std::string FormatRating(double rating, v1::Scale scale);
// "1480 to 1620".
std::string FormatInterval(const v1::Standing& standing, v1::Scale scale);

// Empty for a line that has no rank.
std::string FormatRank(const v1::Standing& standing);

// `par` names what a percentage is of.
void PrintRatings(
    const google::protobuf::RepeatedPtrField<v1::Standing>& entries,
    v1::Scale scale, const std::string& par = "par");

// The closing round's progress, with its expected end or why it is stuck; or
// that it is frozen. Empty if there is nothing to report yet.
std::string DescribeClosingRound(const v1::Ladder& ladder);

}  // namespace botarena::client
