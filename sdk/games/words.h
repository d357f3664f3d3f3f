// The words of move files and level files, and errors that give a place in one.
#pragma once

#include <string>
#include <vector>

#include "sdk/base/status.h"

namespace botarena {

// The error "line 3, column 7: " and the pieces.
template <typename... Pieces>
absl::Status ErrorAt(size_t line, size_t column, const Pieces&... pieces) {
  return Invalid("line ", line, ", column ", column, ": ", pieces...);
}

struct Word {
  template <typename... Pieces>
  absl::Status Error(const Pieces&... pieces) const {
    return ErrorAt(line, column, pieces...);
  }

  // In lower case.
  std::string text;
  // Where the word starts, both counted from 1.
  int line = 0;
  int column = 0;
};

// Splits a file at white space, commas and semicolons.
absl::StatusOr<std::vector<Word>> SplitWords(absl::string_view file);

}  // namespace botarena
