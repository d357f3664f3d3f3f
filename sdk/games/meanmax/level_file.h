// Mean Max's level file, which holds only a seed.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace botarena::meanmax {

std::string WriteSeed(int64_t seed);

// Reads one line: "seed=N", "seed: N", "seed N" or just "N".
absl::StatusOr<int64_t> ReadSeed(absl::string_view file);

}  // namespace botarena::meanmax
