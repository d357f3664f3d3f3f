#include "server/store/rounds.h"

#include "sdk/games/support/status.h"
#include "server/store/fixtures.h"
#include "server/support/calendar.h"

namespace botarena::server {
namespace {

absl::StatusOr<int64_t> AddRound(Sql& sql, const Ladder& ladder, int number) {
  const GameFacts& facts = ladder.game->facts();
  return sql.Number(
      "INSERT INTO rounds (ladder, number, definition, scale, "
      "higher_is_better, seats, started) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) RETURNING id",
      {ladder.name, number, ladder.Definition(), ladder.scale(),
       int64_t{facts.higher_is_better}, facts.seats, UnixMillis()});
}

}  // namespace

absl::Status OpenRound(Sql& sql, Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(Stage stage, ReadStage(sql, ladder.name));
  ARENA_ASSIGN_OR_RETURN(
      const int64_t unchanged,
      sql.Number(
          "SELECT COUNT(*) FROM rounds WHERE id = ?1 AND definition = ?2",
          {stage.round_id, ladder.Definition()}));
  // New rules are no reason to play a finished contest again.
  const bool is_final = stage.closing_round && stage.closing_round->frozen() &&
                        ladder.closes && UnixMillis() >= *ladder.closes;
  if (unchanged == 0 && !is_final) {
    stage = {.round = stage.round + 1};
    ARENA_ASSIGN_OR_RETURN(stage.round_id, AddRound(sql, ladder, stage.round));
  }
  ladder.stage->Set(stage);
  return absl::OkStatus();
}

absl::StatusOr<Stage> ReadStage(Sql& sql, const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT number, id, closed, planned, frozen FROM rounds "
                "WHERE ladder = ?1 ORDER BY number DESC LIMIT 1",
                {ladder}));
  if (rows.empty()) return Stage();
  const Row& row = rows[0];
  Stage stage = {.round = row.Int(0), .round_id = row.Long(1)};
  if (row.Long(2) != 0) stage.closed = row.Long(2);
  if (row.Int(3) == 0) return stage;
  ARENA_ASSIGN_OR_RETURN(const int64_t left,
                         CountFixtures(sql, stage.round_id));
  v1::ClosingRound& closing = stage.closing_round.emplace();
  closing.set_planned(row.Int(3));
  closing.set_played(row.Int(3) - static_cast<int>(left));
  closing.set_frozen(row.Long(4) != 0);
  return stage;
}

absl::Status CheckOpen(Sql& sql, const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const int64_t closed,
      sql.Number("SELECT CASE WHEN closed IS NULL AND planned IS NULL "
                 "THEN 0 ELSE 1 END FROM rounds WHERE ladder = ?1 "
                 "ORDER BY number DESC LIMIT 1",
                 {ladder}));
  if (closed == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("the ladder ", ladder, " has closed"));
}

absl::StatusOr<int64_t> AddClosingRound(Sql& sql, const Ladder& ladder,
                                        const Stage& last, int64_t matches) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id,
                         AddRound(sql, ladder, last.round + 1));
  const int64_t closed =
      last.closed.value_or(ladder.closes.value_or(UnixMillis()));
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE rounds SET closed = ?2, planned = ?3 WHERE id = ?1",
              {id, closed, matches}));
  return id;
}

absl::Status FreezeIfCounted(Sql& sql, int64_t round_id) {
  return sql.Run(
      "UPDATE rounds SET frozen = ?2 WHERE id = ?1 AND frozen IS NULL "
      "AND NOT EXISTS (SELECT 1 FROM matches "
      "WHERE awaits_par = 1 AND round_id = ?1)",
      {round_id, UnixMillis()});
}

absl::StatusOr<Round> FindRound(Sql& sql, const Ladder& ladder, int number) {
  // Another server may have begun a round that this one has yet to notice.
  ARENA_ASSIGN_OR_RETURN(
      const int64_t current,
      sql.Number("SELECT MAX(number) FROM rounds WHERE ladder = ?1",
                 {ladder.name}));
  if (number < 0 || number > current) {
    return absl::NotFoundError(
        absl::StrCat("the ladder ", ladder.name, " has rounds 1 to ", current));
  }
  ARENA_ASSIGN_OR_RETURN(
      const int64_t id,
      sql.Number("SELECT id FROM rounds WHERE ladder = ?1 AND number = ?2",
                 {ladder.name, number == 0 ? current : number}));
  return ReadRound(sql, id);
}

absl::StatusOr<Round> ReadRound(Sql& sql, int64_t id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT number, scale, higher_is_better, seats FROM rounds "
                "WHERE id = ?1",
                {id}));
  if (rows.empty()) return absl::DataLossError("the database has lost a round");
  const Row& row = rows[0];
  return Round{.id = id,
               .number = row.Int(0),
               .scale = static_cast<v1::Scale>(row.Int(1)),
               .higher_is_better = row.Int(2) != 0,
               .seats = row.Int(3)};
}

}  // namespace botarena::server
