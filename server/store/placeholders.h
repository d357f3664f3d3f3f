// For statements that take several rows, and so spare round trips.
#pragma once

#include <cstddef>
#include <string>

#include "absl/strings/str_cat.h"

namespace botarena::server {

// "(?1, ?2), (?3, ?4)" for four values in two columns.
inline std::string Placeholders(size_t values, size_t columns) {
  std::string text = "(?1";
  for (size_t i = 1; i < values; ++i) {
    absl::StrAppend(&text, i % columns == 0 ? "), (?" : ", ?", i + 1);
  }
  return text + ")";
}

}  // namespace botarena::server
