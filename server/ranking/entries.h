// Which upload of each account enters a closing round.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "server/ranking/standings.h"
#include "server/store/uploads_in_play.h"

namespace botarena::server {

// The version for each account among `uploads`, which are oldest first: that of
// the name which it has picked, or else of its best-ranked name, or else its
// newest. While a name's new version is provisional, the name ranks as it did
// before, so that a last-minute mend does not let a scratch bot in.
std::map<int64_t, int64_t> ChooseEntries(
    const std::vector<UploadedBot>& uploads, const Picks& picks,
    const Standings& standings);

// By account, the upload that counts in `round`: its finalist, its best on a
// fixed level, or else the one that would enter now.
absl::StatusOr<std::map<int64_t, UploadedBot>> ReadEntries(
    Sql& sql, const Round& round, const Standings& standings);

}  // namespace botarena::server
