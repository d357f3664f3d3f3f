#include "server/store/rounds.h"

#include "sdk/games/support/status.h"
#include "server/support/calendar.h"

namespace botarena::server {

absl::Status OpenRound(Sql& sql, Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows latest,
      sql.Query("SELECT id, number, definition FROM rounds WHERE ladder = ?1 "
                "ORDER BY number DESC LIMIT 1",
                {ladder.name}));
  Stage stage;
  if (!latest.empty()) {
    stage = {.round = latest[0].Int(1), .round_id = latest[0].Long(0)};
    ladder.stage->Set(stage);
    if (latest[0].Text(2) == ladder.Definition()) return absl::OkStatus();
  }
  const GameFacts& facts = ladder.game->facts();
  ARENA_ASSIGN_OR_RETURN(
      stage.round_id,
      sql.Number(
          "INSERT INTO rounds (ladder, number, definition, scale, "
          "higher_is_better, seats, started) "
          "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) RETURNING id",
          {ladder.name, ++stage.round, ladder.Definition(), ladder.scale(),
           int64_t{facts.higher_is_better}, facts.seats, UnixMillis()}));
  ladder.stage->Set(stage);
  return absl::OkStatus();
}

absl::StatusOr<Round> FindRound(Sql& sql, const Ladder& ladder, int number) {
  const int current = ladder.stage->Get().round;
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
