#include "server/store/rounds.h"

#include <algorithm>
#include <utility>

#include "sdk/games/support/status.h"
#include "server/store/fixtures.h"
#include "server/store/matches.h"
#include "server/support/calendar.h"
#include "server/support/log.h"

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

constexpr char kSelectRounds[] =
    "SELECT id, ladder, number, definition, scale, higher_is_better, seats, "
    "revision, closed IS NOT NULL, planned IS NOT NULL, frozen IS NOT NULL, "
    "first_method FROM rounds ";

Round ToRound(const Row& row) {
  return {.id = row.Long(0),
          .ladder = row.Text(1),
          .number = row.Int(2),
          .definition = row.Text(3),
          .scale = static_cast<v1::Scale>(row.Int(4)),
          .higher_is_better = row.Int(5) != 0,
          .seats = row.Int(6),
          .revision = row.Long(7),
          .closed = row.Int(8) != 0,
          .is_closing_round = row.Int(9) != 0,
          .frozen = row.Int(10) != 0,
          .first_method = row.Int(11) != 0};
}

// Gives `ladder` the game, options, clock and level that `round` was played
// with.
absl::Status TakeDefinition(Sql& sql, const Round& round, Ladder& ladder) {
  ARENA_RETURN_IF_ERROR(ladder.SetDefinition(round.definition));
  if (round.scale != v1::SCALE_BEST_SCORE) {
    ladder.fixed_level.reset();
  } else if (ladder.Definition() != round.definition) {
    ARENA_ASSIGN_OR_RETURN(ladder.fixed_level, FindLevelOfRound(sql, round));
  }
  return absl::OkStatus();
}

absl::Status KeepClosed(Sql& sql, const Round& round, int64_t closed,
                        Ladder& ladder) {
  if (ladder.closes > closed) {
    Log(Severity::kWarning, ladder.name, " stays closed, although `closes` is ",
        "later: ",
        round.is_closing_round ? "its closing round has begun"
                               : "the organiser has closed it",
        ". For another contest, add a ladder with another name");
  }
  if (round.definition == ladder.Definition()) return absl::OkStatus();
  Log(Severity::kWarning, ladder.name, " has closed, so it keeps its rules (",
      round.definition, "), whatever the config says now");
  return Within(ladder.name, TakeDefinition(sql, round, ladder));
}

}  // namespace

absl::Status OpenRound(Sql& sql, Ladder& ladder) {
  const bool is_past_closing = ladder.closes && UnixMillis() >= *ladder.closes;
  ARENA_ASSIGN_OR_RETURN(Stage stage, ReadStage(sql, ladder.name));
  if (stage.closed && !stage.closing_round) {
    // The closing time is as the config has it now.
    ARENA_RETURN_IF_ERROR(
        sql.Run("UPDATE rounds SET closed = NULL, closed_by_time = 0, "
                "revision = revision + 1 WHERE id = ?1 AND closed_by_time = 1",
                {stage.round_id}));
  }
  if (is_past_closing) {
    ARENA_RETURN_IF_ERROR(
        CloseRound(sql, stage.round_id, *ladder.closes, ClosedBy::kTime));
  }
  ARENA_ASSIGN_OR_RETURN(stage, ReadStage(sql, ladder.name));
  Round round;
  if (stage.round > 0) {
    ARENA_ASSIGN_OR_RETURN(round, ReadRound(sql, stage.round_id));
  }
  if (stage.closed) {
    ARENA_RETURN_IF_ERROR(KeepClosed(sql, round, *stage.closed, ladder));
  } else if (round.definition != ladder.Definition()) {
    stage = {.round = stage.round + 1};
    ARENA_ASSIGN_OR_RETURN(stage.round_id, AddRound(sql, ladder, stage.round));
  }
  ladder.stage->Set(stage);
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Ladder>> ReadRetiredLadders(
    Sql& sql, const std::vector<Ladder>& current) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT ladder FROM rounds r WHERE number = 1 AND EXISTS ("
                "SELECT 1 FROM versions v WHERE v.ladder = r.ladder "
                "AND account_id IS NOT NULL) ORDER BY id",
                {}));
  std::vector<Ladder> retired;
  for (const Row& row : rows) {
    Ladder ladder = {.name = row.Text(0), .retired = true};
    if (std::ranges::count(current, ladder.name, &Ladder::name) > 0) continue;
    ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder.name, 0));
    ARENA_ASSIGN_OR_RETURN(const Stage stage, ReadStage(sql, ladder.name));
    ladder.stage->Set(stage);
    const absl::Status known = TakeDefinition(sql, round, ladder);
    LogIfFailed("reading the retired ladder " + ladder.name, known);
    if (known.ok()) retired.push_back(std::move(ladder));
  }
  return retired;
}

absl::StatusOr<Stage> ReadStage(Sql& sql, const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT number, id, closed, planned IS NOT NULL, planned, "
                "frozen, voids_in_a_row, void_cause, undrawn FROM rounds "
                "WHERE ladder = ?1 ORDER BY number DESC LIMIT 1",
                {ladder}));
  if (rows.empty()) return Stage();
  const Row& row = rows[0];
  Stage stage = {.round = row.Int(0),
                 .round_id = row.Long(1),
                 .voids_in_a_row = row.Int(6),
                 .void_cause = row.Text(7)};
  if (row.Long(2) != 0) stage.closed = row.Long(2);
  if (row.Int(3) == 0) return stage;
  ARENA_ASSIGN_OR_RETURN(const int64_t left,
                         CountFixtures(sql, stage.round_id));
  v1::ClosingRound& closing = stage.closing_round.emplace();
  closing.set_planned(row.Int(4));
  closing.set_played(row.Int(4) - static_cast<int>(left) - row.Int(8));
  stage.awaits_draw = left == 0 && row.Int(8) > 0;
  closing.set_frozen(row.Long(5) != 0);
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

absl::Status CloseRound(Sql& sql, int64_t round_id, int64_t time, ClosedBy by) {
  return sql.Run(
      "UPDATE rounds SET closed = ?2, closed_by_time = ?3, "
      "revision = revision + 1 WHERE id = ?1 AND closed IS NULL",
      {round_id, time, int64_t{by == ClosedBy::kTime}});
}

absl::StatusOr<int64_t> AddClosingRound(Sql& sql, const Ladder& ladder,
                                        const Stage& last, int64_t matches,
                                        int64_t undrawn) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id,
                         AddRound(sql, ladder, last.round + 1));
  const int64_t closed =
      last.closed.value_or(ladder.closes.value_or(UnixMillis()));
  ARENA_RETURN_IF_ERROR(sql.Run(
      "UPDATE rounds SET closed = ?2, planned = ?3, undrawn = ?4 WHERE id = ?1",
      {id, closed, matches, undrawn}));
  return id;
}

absl::Status CountAsDrawn(Sql& sql, int64_t round_id, int64_t matches) {
  return sql.Run("UPDATE rounds SET undrawn = undrawn - ?2 WHERE id = ?1",
                 {round_id, matches});
}

absl::Status FreezeIfCounted(Sql& sql, int64_t round_id) {
  return sql.Run(
      "UPDATE rounds SET frozen = ?2 WHERE id = ?1 AND frozen IS NULL "
      "AND NOT EXISTS (SELECT 1 FROM fixtures WHERE round_id = ?1) "
      "AND NOT EXISTS (SELECT 1 FROM matches "
      "WHERE awaits_par = 1 AND round_id = ?1)",
      {round_id, UnixMillis()});
}

absl::Status ReviseRound(Sql& sql, int64_t round_id) {
  return sql.Run("UPDATE rounds SET revision = revision + 1 WHERE id = ?1",
                 {round_id});
}

absl::Status ReviseRounds(Sql& sql, const std::string& ladder) {
  return sql.Run("UPDATE rounds SET revision = revision + 1 WHERE ladder = ?1",
                 {ladder});
}

absl::StatusOr<Round> FindRound(Sql& sql, const std::string& ladder,
                                int number) {
  // Another server may have begun a round that this one has yet to notice.
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat(kSelectRounds,
                             "WHERE ladder = ?1 AND (number <= ?2 OR ?2 <= 0) "
                             "ORDER BY number DESC LIMIT 1"),
                {ladder, number}));
  const Round round = rows.empty() ? Round() : ToRound(rows[0]);
  if (!rows.empty() && (number == 0 || number == round.number)) return round;
  return absl::NotFoundError(
      absl::StrCat("the ladder ", ladder, " has rounds 1 to ", round.number));
}

absl::StatusOr<Round> ReadRound(Sql& sql, int64_t id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat(kSelectRounds, "WHERE id = ?1"), {id}));
  if (rows.empty()) return absl::DataLossError("the database has lost a round");
  return ToRound(rows[0]);
}

}  // namespace botarena::server
