// What the leaderboards of all scales share.
#pragma once

#include <cstdint>
#include <vector>

#include "botarena/v1/queries.pb.h"
#include "server/store/sql.h"

namespace botarena::server {

// An entry with fewer matches is provisional.
inline constexpr int kMatchesToSettle = 10;

// One version's line, before the versions of a name are narrowed to one.
struct RatedVersion {
  int64_t id = 0;

  v1::Standing standing;
};

// The columns that ToRatedVersion reads, from `versions`.
inline constexpr char kVersionColumns[] = "id, bot, version, entry";
inline constexpr int kVersionColumnCount = 4;
RatedVersion ToRatedVersion(const Row& row);

// Each name's newest version, ranked by the lower end of its interval, with the
// provisional ones last.
std::vector<RatedVersion> RankNewest(std::vector<RatedVersion> versions);

}  // namespace botarena::server
