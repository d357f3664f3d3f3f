// The copies of own games' folders.
#pragma once

#include <optional>
#include <string>

#include "server/ladder/kept_game.h"
#include "server/store/sql.h"

namespace botarena::server {

// Does nothing if that version is stored. `packed` and `built` are from
// PackFiles.
absl::Status AddGame(Sql& sql, const KeptGame& kept, const std::string& packed,
                     const std::optional<std::string>& built);
absl::StatusOr<bool> HasGame(Sql& sql, const std::string& version);
absl::StatusOr<GameSource> ReadGame(Sql& sql, const std::string& version);

// The folder as its build left it, packed. Empty if it has not been built.
absl::StatusOr<std::optional<std::string>> ReadBuiltGame(
    Sql& sql, const std::string& version);

// A FindStoredGame, which opens the database by itself.
absl::StatusOr<GameSource> ReadLastGameOf(const std::string& db,
                                          const std::string& ladder);

}  // namespace botarena::server
