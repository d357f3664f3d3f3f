// How far submissions have come in their ladders' current rounds.
#pragma once

#include <vector>

#include "server/config/config.h"
#include "server/ranking/ratings.h"
#include "server/store/submissions.h"

namespace botarena::server {

// Fills in the matches, the standing, the entry and the note of each of an
// account's submissions.
absl::Status AddProgress(const Config& config, Sql& sql, Ratings& ratings,
                         int64_t account_id,
                         std::vector<StoredSubmission>& submissions);

}  // namespace botarena::server
