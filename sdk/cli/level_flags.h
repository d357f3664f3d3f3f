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

  // --level, --seed and --set.
  void Declare(Flags& flags);
  void DeclareSettings(Flags& flags);

  // Has no level if none was chosen.
  absl::StatusOr<v1::Setup> ToSetup(const std::string& game) const;
  // A level must have been chosen. An error in a file names it.
  absl::StatusOr<Level> Load(const std::string& game) const;
};

void DeclareClock(Flags& flags, std::string& spec);

}  // namespace botarena
