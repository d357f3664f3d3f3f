#include "server/store/fixtures.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sdk/base/status.h"

namespace botarena::server {
namespace {

absl::StatusOr<std::vector<int64_t>> ToIds(const std::string& text) {
  std::vector<int64_t> ids;
  for (const auto id : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    if (!absl::SimpleAtoi(id, &ids.emplace_back())) {
      return DamagedRow();
    }
  }
  return ids;
}

constexpr int kFixturesPerPage = 500;

struct FixtureRow {
  int64_t id = 0;
  int64_t seed = 0;
  std::string version_ids;
  std::string forfeited_ids;
  bool is_classic = false;
  int64_t voids = 0;
  std::optional<int64_t> slot;
  std::string random_seeds;
};

absl::StatusOr<std::vector<FixtureRow>> ReadFreeFixtures(
    Sql& sql, const char* conditions, const std::vector<Value>& arguments) {
  return sql.SelectInto(
      absl::StrCat("SELECT id, seed, version_ids, forfeited_ids, classic, "
                   "voids, slot, random_seeds FROM fixtures "
                   "WHERE round_id = ?1 AND server_id IS NULL AND ",
                   conditions),
      arguments, &FixtureRow::id, &FixtureRow::seed, &FixtureRow::version_ids,
      &FixtureRow::forfeited_ids, &FixtureRow::is_classic, &FixtureRow::voids,
      &FixtureRow::slot, &FixtureRow::random_seeds);
}

// The first of `rows` that `filter` lets through.
absl::StatusOr<std::optional<Fixture>> FirstAllowed(
    const std::vector<FixtureRow>& rows, const FixtureFilter& filter) {
  for (const FixtureRow& row : rows) {
    Fixture fixture = {.seed = row.seed,
                       .slot = row.slot,
                       .is_classic = row.is_classic,
                       .id = row.id,
                       .round_id = filter.round_id};
    ARENA_ASSIGN_OR_RETURN(fixture.random_seeds, ToIds(row.random_seeds));
    ARENA_ASSIGN_OR_RETURN(fixture.version_ids, ToIds(row.version_ids));
    ARENA_ASSIGN_OR_RETURN(fixture.forfeited_ids, ToIds(row.forfeited_ids));
    if (std::ranges::none_of(fixture.version_ids, [&filter](int64_t id) {
          return filter.barred.contains(id);
        })) {
      return fixture;
    }
  }
  return std::nullopt;
}

absl::Status CountStrike(Sql& sql, const Fixture& fixture,
                         const JobFailure& failure) {
  ARENA_ASSIGN_OR_RETURN(
      const int64_t strikes,
      sql.Number("UPDATE fixtures SET strikes = ?3 + CASE WHEN suspect_id = ?2 "
                 "THEN strikes ELSE 0 END, suspect_id = ?2 WHERE id = ?1 "
                 "RETURNING strikes",
                 {fixture.id, failure.suspect_id, int64_t{failure.is_strike}}));
  ARENA_ASSIGN_OR_RETURN(const int64_t is_known,
                         sql.Number("SELECT causes_voids FROM finalists "
                                    "WHERE round_id = ?1 AND version_id = ?2",
                                    {fixture.round_id, failure.suspect_id}));
  if (strikes < kStrikesToBlame && is_known == 0) return absl::OkStatus();
  ARENA_RETURN_IF_ERROR(
      sql.Run("INSERT INTO finalists VALUES (?1, ?2, 1) ON CONFLICT "
              "(round_id, version_id) DO UPDATE SET causes_voids = 1",
              {fixture.round_id, failure.suspect_id}));
  return sql.Run(
      "UPDATE fixtures SET voids = 0, strikes = 0, suspect_id = NULL, "
      "forfeited_ids = forfeited_ids || ?2 WHERE id = ?1",
      {fixture.id, absl::StrCat(" ", failure.suspect_id)});
}

}  // namespace

absl::Status AddFixtures(Sql& sql, int64_t round_id,
                         const std::vector<Fixture>& fixtures) {
  // Rows go in batches, since a large contest has a quarter of a million
  // fixtures and other writes are waiting.
  constexpr size_t kBatch = 200;
  for (size_t next = 0; next < fixtures.size();) {
    const size_t end = next + (fixtures.size() - next >= kBatch ? kBatch : 1);
    std::vector<Value> values;
    for (; next < end; ++next) {
      const Fixture& fixture = fixtures[next];
      values.insert(
          values.end(),
          {round_id, fixture.seed, absl::StrJoin(fixture.version_ids, " "),
           fixture.slot ? Value(*fixture.slot) : Value(),
           absl::StrJoin(fixture.random_seeds, " "),
           int64_t{fixture.is_classic}});
    }
    ARENA_RETURN_IF_ERROR(
        sql.Run("INSERT INTO fixtures (round_id, seed, version_ids, slot, "
                "random_seeds, classic) VALUES " +
                    Placeholders(values.size(), 6),
                values));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<Fixture>> NextFixture(
    Sql& sql, const FixtureFilter& filter) {
  const int page = filter.barred.empty() ? 1 : kFixturesPerPage;
  if (filter.is_sound) {
    ARENA_ASSIGN_OR_RETURN(
        const auto rows,
        ReadFreeFixtures(sql,
                         "voids > 0 AND suspect_id IS NOT NULL ORDER BY "
                         "strikes DESC, id LIMIT ?2",
                         {filter.round_id, page}));
    auto suspect = FirstAllowed(rows, filter);
    if (!suspect.ok() || *suspect) return suspect;
  }
  for (int64_t voids = 0, id = 0;;) {
    ARENA_ASSIGN_OR_RETURN(
        const auto rows,
        ReadFreeFixtures(sql,
                         "(voids, id) > (?2, ?3) ORDER BY voids, id LIMIT ?4",
                         {filter.round_id, voids, id, page}));
    auto fixture = FirstAllowed(rows, filter);
    if (!fixture.ok() || *fixture || std::ssize(rows) < page) return fixture;
    voids = rows.back().voids;
    id = rows.back().id;
  }
}

absl::StatusOr<std::optional<Fixture>> LeaseFixture(
    Sql& sql, const std::string& server_id, const FixtureFilter& filter) {
  ARENA_ASSIGN_OR_RETURN(std::optional<Fixture> fixture,
                         NextFixture(sql, filter));
  if (!fixture) return fixture;
  fixture->server_id = server_id;
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE fixtures SET server_id = ?2 WHERE id = ?1",
              {fixture->id, server_id}));
  return fixture;
}

absl::Status FinishFixture(Sql& sql, const Fixture& fixture) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows deleted,
      sql.Query(
          "DELETE FROM fixtures WHERE id = ?1 AND server_id = ?2 RETURNING id",
          {fixture.id, fixture.server_id}));
  if (deleted.empty()) {
    return absl::AbortedError("another server has taken the match over");
  }
  return sql.Run(
      "UPDATE rounds SET voids_in_a_row = 0 "
      "WHERE id = ?1 AND voids_in_a_row > 0",
      {fixture.round_id});
}

absl::Status CancelFixture(Sql& sql, const Fixture& fixture) {
  ARENA_RETURN_IF_ERROR(FinishFixture(sql, fixture));
  return sql.Run("UPDATE rounds SET planned = planned - 1 WHERE id = ?1",
                 {fixture.round_id});
}

absl::Status ReturnFixture(Sql& sql, const Fixture& fixture,
                           const std::optional<JobFailure>& failure) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows returned,
      sql.Query("UPDATE fixtures SET server_id = NULL, voids = voids + ?3 "
                "WHERE id = ?1 AND server_id = ?2 RETURNING id",
                {fixture.id, fixture.server_id, int64_t{failure.has_value()}}));
  if (returned.empty() || !failure) return absl::OkStatus();
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE rounds SET voids_in_a_row = voids_in_a_row + 1, "
              "void_cause = ?2 WHERE id = ?1",
              {fixture.round_id, failure->cause}));
  if (failure->suspect_id != 0) return CountStrike(sql, fixture, *failure);
  return sql.Run(
      "UPDATE fixtures SET suspect_id = NULL, strikes = 0 WHERE id = ?1",
      {fixture.id});
}

absl::Status ForgetVoids(Sql& sql, const std::string& ladder) {
  ARENA_RETURN_IF_ERROR(sql.Run(
      "UPDATE rounds SET voids_in_a_row = 0 WHERE ladder = ?1", {ladder}));
  return sql.Run(
      "UPDATE fixtures SET voids = 0 WHERE voids > 0 "
      "AND round_id IN (SELECT id FROM rounds WHERE ladder = ?1)",
      {ladder});
}

absl::StatusOr<int64_t> CountLeasedFixtures(Sql& sql, int64_t round_id) {
  return sql.Number(
      "SELECT COUNT(*) FROM fixtures "
      "WHERE server_id IS NOT NULL AND round_id + 0 = ?1",
      {round_id});
}

absl::StatusOr<int64_t> CountFixtures(Sql& sql, int64_t round_id) {
  return sql.Number("SELECT COUNT(*) FROM fixtures WHERE round_id = ?1",
                    {round_id});
}

}  // namespace botarena::server
