// Mean Max's level file, which holds only a seed.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "sdk/base/random.h"

namespace botarena::meanmax {

struct LevelSeed {
  int64_t number = 0;
  Generator generator = Generator::kClassic;

  bool operator==(const LevelSeed&) const = default;
};

std::string WriteSeed(LevelSeed seed);

// Reads one line: "seed=N", "seed: N", "seed N" or just "N". The word "secure"
// before it picks that generator.
absl::StatusOr<LevelSeed> ReadSeed(absl::string_view file);

}  // namespace botarena::meanmax
