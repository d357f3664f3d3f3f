// The database's tables, and how they change between releases.
#pragma once

#include "server/store/database.h"

namespace botarena::server {

// Brings a new or older database up to date. Refuses a newer one, and another
// program's. Call it inside a transaction.
absl::Status Migrate(Sql& sql, Dialect dialect);

// For a reader, who cannot migrate.
absl::Status CheckUpToDate(Sql& sql);

// Random, and the same for the life of the database.
absl::StatusOr<std::string> ReadArenaId(Sql& sql);

}  // namespace botarena::server
