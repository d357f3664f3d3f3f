// The names that the organiser has taken off a ladder.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "server/store/rounds.h"

namespace botarena::server {

// In lower case.
absl::StatusOr<std::set<std::string>> ReadWithdrawn(Sql& sql,
                                                    const std::string& ladder);

absl::Status SetWithdrawn(Sql& sql, const std::string& ladder,
                          const std::string& bot, bool withdrawn);

struct Placing {
  int64_t version_id = 0;
  int rank = 0;
};
// One match, in seat order.
using Placings = std::vector<Placing>;

// The round's matches in which a withdrawn name had a seat, but for void ones.
absl::StatusOr<std::vector<Placings>> ReadMatchesOfWithdrawn(
    Sql& sql, const Round& round);

}  // namespace botarena::server
