// How far submissions have come in their ladders' current rounds.
#pragma once

#include <vector>

#include "server/config/config.h"
#include "server/ranking/ratings.h"
#include "server/store/submissions.h"

namespace botarena::server {

// Fills in the matches, the standing, the entry and the note of each
// submission.
absl::Status AddProgress(const Config& config, Sql& sql, Ratings& ratings,

                         std::vector<StoredSubmission>& submissions);

}  // namespace botarena::server
