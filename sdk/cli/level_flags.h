// The flags that choose a level and a clock.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sdk/cli/flags.h"
#include "sdk/games/catalog.h"

namespace botarena {

struct LevelFlags {
  std::string file;
  std::optional<int64_t> seed;
  std::vector<std::string> settings;
  // Load begins with its options.
  Variant variant;

  // --level, --seed and --set.
  void Declare(Flags& flags);
  void DeclareSettings(Flags& flags);

  // Has no level if none was chosen. Its options have not been checked.
  absl::StatusOr<v1::Setup> ToSetup() const;
  // A level must have been chosen. An error in a file names it. Only an own
  // game takes both a file and a seed.
  absl::StatusOr<Level> Load(const Game& game, int seats = 0) const;
};

void DeclareClock(Flags& flags, std::string& spec);

}  // namespace botarena
