// Reads paths, queries and forms. Pure functions, which take any bytes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/web/http.h"

namespace botarena::server {

// The path's segments, percent-decoded. Each must be UTF-8 without NUL.
absl::StatusOr<std::vector<std::string>> SegmentsOf(absl::string_view path);

// What the {names} in a route's `pattern` stand for, if the segments fit it.
std::optional<Fields> NamesIn(absl::string_view pattern,
                              std::span<const std::string> segments);

// Adds a field under its name in lower case, without outer spaces. Refuses a
// second value for a name.
absl::Status AddField(absl::string_view name, absl::string_view value,
                      Fields& fields);

// Reads "a=1&b=2", as in a query or a form.
absl::StatusOr<Fields> ReadForm(absl::string_view text);

}  // namespace botarena::server
