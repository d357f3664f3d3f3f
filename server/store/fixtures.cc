#include "server/store/fixtures.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sdk/games/support/status.h"
#include "server/store/placeholders.h"

namespace botarena::server {

absl::Status AddFixtures(Sql& sql, int64_t round_id,
                         const std::vector<Fixture>& fixtures) {
  // A large contest has a quarter of a million, and other writes are waiting.
  constexpr size_t kBatch = 200;
  for (size_t next = 0; next < fixtures.size();) {
    const size_t end = next + (fixtures.size() - next >= kBatch ? kBatch : 1);
    std::vector<Value> values;
    for (; next < end; ++next) {
      values.emplace_back(round_id);
      values.emplace_back(fixtures[next].seed);
      values.emplace_back(absl::StrJoin(fixtures[next].version_ids, " "));
    }
    ARENA_RETURN_IF_ERROR(
        sql.Run("INSERT INTO fixtures (round_id, seed, version_ids) VALUES " +
                    Placeholders(values.size(), 3),
                values));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<Fixture>> LeaseFixture(
    Sql& sql, const std::string& server_id, int64_t round_id) {
  // "+ 0" keeps the search on the primary key, where it ends at once.
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("UPDATE fixtures SET server_id = ?1 WHERE id = (SELECT id FROM "
                "fixtures WHERE round_id + 0 = ?2 AND server_id IS NULL "
                "ORDER BY id LIMIT 1) RETURNING id, seed, version_ids",
                {server_id, round_id}));
  if (rows.empty()) return std::nullopt;
  Fixture fixture = {
      .seed = rows[0].Long(1), .id = rows[0].Long(0), .server_id = server_id};
  for (const absl::string_view id : absl::StrSplit(rows[0].Text(2), ' ')) {
    if (!absl::SimpleAtoi(id, &fixture.version_ids.emplace_back())) {
      return absl::DataLossError("a closing round's match is damaged");
    }
  }
  return fixture;
}

absl::Status StrikeFixture(Sql& sql, const Fixture& fixture) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows struck,
      sql.Query(
          "DELETE FROM fixtures WHERE id = ?1 AND server_id = ?2 RETURNING id",
          {fixture.id, fixture.server_id}));
  if (!struck.empty()) return absl::OkStatus();
  return absl::AbortedError("another server has taken the match over");
}

absl::Status ReturnFixture(Sql& sql, const Fixture& fixture) {
  return sql.Run(
      "UPDATE fixtures SET server_id = NULL WHERE id = ?1 AND server_id = ?2",
      {fixture.id, fixture.server_id});
}

absl::StatusOr<int64_t> CountFixtures(Sql& sql, int64_t round_id) {
  return sql.Number("SELECT COUNT(*) FROM fixtures WHERE round_id = ?1",
                    {round_id});
}

}  // namespace botarena::server
