// Passes the ladders of one server's config to the others.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/ladder/ladder.h"
#include "server/store/sql.h"

namespace botarena::server {

// Tells two configs' ladders apart.
std::string HashOfLadders(const std::vector<Ladder>& ladders);

// Their own games must have been stored. Returns the reload's id.
absl::StatusOr<int64_t> AddReload(Sql& sql, const std::string& earlier_hash,
                                  const std::vector<Ladder>& ladders);
// 0 if there has been none.
absl::StatusOr<int64_t> LastReloadId(Sql& sql);
absl::StatusOr<std::vector<Ladder>> ReadReload(Sql& sql, int64_t id);
// Whether a reload has replaced the ladders with that hash.
absl::StatusOr<bool> WasReplaced(Sql& sql, const std::string& hash);

}  // namespace botarena::server
