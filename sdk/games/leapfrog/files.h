// Leapfrog's level files and move files.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "sdk/games/leapfrog/rules.h"

namespace botarena::leapfrog {

// Reads a row such as ">>>_<<<".
absl::StatusOr<River> ReadRiver(absl::string_view file);

// Reads numbers of stones. Whether there are such stones is up to the rules.
absl::StatusOr<std::vector<v1::Move>> ReadStones(absl::string_view file);

}  // namespace botarena::leapfrog
