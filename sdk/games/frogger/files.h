// Frogger's traffic files and move files.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "sdk/games/frogger/rules.h"

namespace botarena::frogger {

// A character outside ASCII becomes one cell of '#'.
absl::StatusOr<Traffic> ReadTraffic(absl::string_view file);

absl::StatusOr<std::vector<Hop>> ReadHops(absl::string_view file);

// The character for `hop` in a move file; '?' for an illegal one.
char SymbolOf(Hop hop);

}  // namespace botarena::frogger
