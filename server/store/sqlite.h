// SQLite, in write-ahead mode with every commit synced.
#pragma once

#include <memory>
#include <string>

#include "server/store/database.h"

namespace botarena::server {

// A connection for one thread at a time. Opening for writing makes a missing
// file, and looks for damage for up to two seconds.
absl::StatusOr<std::unique_ptr<Sql>> OpenSqlite(const std::string& path,
                                                Access access);

}  // namespace botarena::server
