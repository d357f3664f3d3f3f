// The database's tables, and how they change between releases.
#pragma once

#include <cstdint>
#include <optional>

#include "server/store/database.h"

namespace botarena::server {

// Brings a new or older database up to date, or to the version `up_to`. Refuses
// a newer one, and another program's. Call it inside a transaction.
absl::Status Migrate(Sql& sql, Dialect dialect,
                     std::optional<int64_t> up_to = std::nullopt);

// Refuses a version that is newer than this release's.
absl::StatusOr<int64_t> ReadSchemaVersion(Sql& sql);

// Random, and the same for the life of the database.
absl::StatusOr<std::string> ReadArenaId(Sql& sql);

}  // namespace botarena::server
