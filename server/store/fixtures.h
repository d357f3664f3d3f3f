// The matches of a closing round that are still to be played.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/store/sql.h"

namespace botarena::server {

struct Fixture {
  int64_t seed = 0;
  // In seat order.
  std::vector<int64_t> version_ids;
  // Both are set once it is leased.
  int64_t id = 0;
  std::string server_id;
};

// They are played in this order.
absl::Status AddFixtures(Sql& sql, int64_t round_id,
                         const std::vector<Fixture>& fixtures);

// Empty if all are played or leased.
absl::StatusOr<std::optional<Fixture>> LeaseFixture(
    Sql& sql, const std::string& server_id, int64_t round_id);

// For the transaction of its result, which therefore counts once. Fails if the
// lease has passed to another server.
absl::Status StrikeFixture(Sql& sql, const Fixture& fixture);

// Leaves it to be played again. Does nothing if the lease has passed.
absl::Status ReturnFixture(Sql& sql, const Fixture& fixture);

absl::StatusOr<int64_t> CountFixtures(Sql& sql, int64_t round_id);

}  // namespace botarena::server
