// Copies an arena from one database to another, of either kind.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/status.h"

namespace botarena::server {

// Called as each table ends, and now and then within a long one.
using CopyProgress =
    std::function<void(const std::string& table, int64_t rows_so_far)>;

// Copies what `from` had committed when it began, all or nothing, and changes
// nothing there. `to` must be empty. Work that was leased is free in the copy.
absl::Status CopyArena(
    const std::string& from, const std::string& to,
    const CopyProgress& progress = [](const std::string&, int64_t) {});

// The same into an empty file, by the quickest way.
absl::Status CopyToSqlite(const std::string& from, const std::string& file);

}  // namespace botarena::server
