// The words of a move file.
#pragma once

#include <string>
#include <vector>

#include "sdk/games/support/status.h"

namespace botarena {

struct Word {
  // "line 3, column 7: " and the pieces.
  template <typename... Pieces>
  absl::Status Error(const Pieces&... pieces) const {
    return Invalid("line ", line, ", column ", column, ": ", pieces...);
  }

  // In lower case.
  std::string text;
  // Both from 1.
  int line = 0;
  int column = 0;
};

// Splits a file at white space, commas and semicolons.
absl::StatusOr<std::vector<Word>> SplitWords(absl::string_view file);

}  // namespace botarena
