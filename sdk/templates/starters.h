// The starter bots, which `arena new` writes and the site offers.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena {

struct Starter {
  // As they are spelled in sdk/templates.
  std::string language;
  std::string game;
  // Those of LANGUAGE/ and of LANGUAGE/GAME/, with the game's name for @GAME@.
  // LANGUAGE/FILE.in stands in for a FILE that the game does not have.
  Files files;
};

// Ignores letter case, and takes "c++" for "cpp". The error lists the valid
// names.
absl::StatusOr<Starter> FindStarter(absl::string_view language,
                                    absl::string_view game);

}  // namespace botarena
