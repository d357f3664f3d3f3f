#include "server/store/rounds.h"

#include <algorithm>
#include <utility>

#include "sdk/base/status.h"
#include "server/store/fixtures.h"
#include "server/store/games.h"
#include "server/store/matches.h"
#include "server/store/referee_voids.h"
#include "server/support/calendar.h"
#include "server/support/log.h"

namespace botarena::server {
namespace {

absl::StatusOr<int64_t> AddRound(Sql& sql, const Ladder& ladder, int number) {
  const GameFacts& facts = ladder.game->facts();
  return sql.Number(
      "INSERT INTO rounds (ladder, number, definition, scale, "
      "higher_is_better, seats, started, own_setup) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) RETURNING id",
      {ladder.name, number, ladder.Definition(), ladder.scale(),
       int64_t{facts.higher_is_better}, ladder.seats(), UnixMillis(),
       ladder.kept_game ? Value(Blob{ladder.OwnSetup().SerializeAsString()})
                        : Value()});
}

absl::StatusOr<std::vector<Round>> ReadRounds(
    Sql& sql, const char* conditions, const std::vector<Value>& arguments) {
  return sql.SelectInto(
      absl::StrCat("SELECT id, ladder, number, definition, scale, "
                   "higher_is_better, seats, "
                   "revision, closed IS NOT NULL, planned IS NOT NULL, frozen "
                   "IS NOT NULL, "
                   "first_method, corrections FROM rounds ",
                   conditions),
      arguments, &Round::id, &Round::ladder, &Round::number, &Round::definition,
      &Round::scale, &Round::higher_is_better, &Round::seats, &Round::revision,
      &Round::closed, &Round::is_closing_round, &Round::frozen,
      &Round::first_method, &Round::corrections);
}

absl::Status TakeOwnSetup(Sql& sql, v1::Setup setup, Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(GameSource source,
                         ReadGame(sql, setup.game_version()));
  ARENA_ASSIGN_OR_RETURN(ladder.kept_game, KeptGame::Read(std::move(source)));
  ladder.game = &ladder.kept_game->game;
  ladder.fixed_level.reset();
  if (setup.has_seed()) {
    ARENA_ASSIGN_OR_RETURN(ladder.fixed_level, LoadLevel(*ladder.game, setup));
    setup.clear_seed();
    setup.clear_referee_level();
  }
  ladder.setup = std::move(setup);
  return absl::OkStatus();
}

// The round goes on with a mended folder, and those who were set aside return.
absl::Status NoteGameVersion(Sql& sql, int64_t round_id, const Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(const auto before, ReadOwnSetup(sql, round_id));
  if (!before || before->game_version() == ladder.setup.game_version())
    return absl::OkStatus();
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE rounds SET own_setup = ?2 WHERE id = ?1",
              {round_id, Blob{ladder.OwnSetup().SerializeAsString()}}));
  return ForgetRefereeVoids(sql, ladder.name);
}

// Gives `ladder` the game, options, clock and level that `round` was played
// with.
absl::Status TakeDefinition(Sql& sql, const Round& round, Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(const auto own_setup, ReadOwnSetup(sql, round.id));
  if (own_setup) {
    ARENA_RETURN_IF_ERROR(TakeOwnSetup(sql, *own_setup, ladder));
    return ladder.SetDefinition(round.definition);
  }
  if (ladder.kept_game) ladder.fixed_level.reset();
  ladder.kept_game.reset();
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
  if (ladder.terms->Get().closes > closed) {
    Log(Severity::kWarning, ladder.name, " stays closed, although `closes` is ",
        "later: ",
        round.is_closing_round ? "its closing round has begun"
                               : "the organiser has closed it",
        ". For another contest, add a ladder with another name");
  }
  if (round.definition == ladder.Definition()) return absl::OkStatus();
  Log(Severity::kWarning, ladder.name, " has closed, so it keeps its rules (",
      round.definition, "), whatever the config says now");
  return WithContext(ladder.name, TakeDefinition(sql, round, ladder));
}

}  // namespace

absl::Status OpenRound(Sql& sql, Ladder& ladder) {
  ARENA_RETURN_IF_ERROR(FollowDeadline(sql, ladder));
  ARENA_ASSIGN_OR_RETURN(RoundState state, ReadRoundState(sql, ladder.name));
  Round round;
  if (state.round > 0) {
    ARENA_ASSIGN_OR_RETURN(round, ReadRound(sql, state.round_id));
  }
  if (state.closed) {
    ARENA_RETURN_IF_ERROR(KeepClosed(sql, round, *state.closed, ladder));
  } else if (round.definition != ladder.Definition()) {
    state = {.round = state.round + 1, .extensions = state.extensions};
    ARENA_ASSIGN_OR_RETURN(state.round_id, AddRound(sql, ladder, state.round));
    ARENA_RETURN_IF_ERROR(ForgetRefereeVoids(sql, ladder.name));
  }
  ladder.state->Set(state);
  return NoteGameVersion(sql, state.round_id, ladder);
}

absl::StatusOr<std::vector<Ladder>> ReadRetiredLadders(
    Sql& sql, const std::vector<Ladder>& current) {
  ARENA_ASSIGN_OR_RETURN(
      const auto names,
      sql.SelectColumn<std::string>(
          "SELECT ladder FROM rounds r WHERE number = 1 AND EXISTS ("
          "SELECT 1 FROM versions v WHERE v.ladder = r.ladder "
          "AND account_id IS NOT NULL) ORDER BY id"));
  std::vector<Ladder> retired;
  for (const std::string& name : names) {
    Ladder ladder = {.name = name, .retired = true};
    if (std::ranges::count(current, ladder.name, &Ladder::name) > 0) continue;
    ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder.name, 0));
    ARENA_ASSIGN_OR_RETURN(const RoundState state,
                           ReadRoundState(sql, ladder.name));
    ladder.state->Set(state);
    const absl::Status known = TakeDefinition(sql, round, ladder);
    LogIfFailed("reading the retired ladder " + ladder.name, known);
    if (known.ok()) retired.push_back(std::move(ladder));
  }
  return retired;
}

absl::StatusOr<RoundState> ReadRoundState(Sql& sql, const std::string& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<int, int64_t, std::optional<int64_t>, int, std::string,
                 std::optional<int>, int, bool>(
          "SELECT number, id, closed, voids_in_a_row, COALESCE(void_cause, "
          "''), planned, undrawn, frozen IS NOT NULL FROM rounds "
          "WHERE ladder = ?1 ORDER BY number DESC LIMIT 1",
          {ladder}));
  if (rows.empty()) return RoundState();
  const auto& [number, id, closed, voids, void_cause, planned, undrawn,
               frozen] = rows[0];
  RoundState state = {.round = number,
                      .round_id = id,
                      .closed = closed,
                      .voids_in_a_row = voids,
                      .void_cause = void_cause};
  if (!planned) {
    ARENA_ASSIGN_OR_RETURN(
        const auto extensions,
        sql.Select<int64_t, int64_t>(
            "SELECT account_id, ends FROM extensions WHERE ladder = ?1",
            {ladder}));
    for (const auto& [account_id, ends] : extensions)
      state.extensions[account_id] = ends;
    return state;
  }
  ARENA_ASSIGN_OR_RETURN(const int64_t left, CountFixtures(sql, id));
  v1::ClosingRound& closing = state.closing_round.emplace();
  closing.set_planned(*planned);
  closing.set_played(*planned - static_cast<int>(left) - undrawn);
  closing.set_frozen(frozen);
  state.awaits_draw = left == 0 && undrawn > 0;
  return state;
}

absl::Status RefreshState(Sql& sql, const Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(const RoundState stored,
                         ReadRoundState(sql, ladder.name));
  ladder.state->Update([&stored](RoundState& state) {
    ++state.generation;
    // The queue follows it into another round, if its rules still hold there.
    state.closed = stored.closed;
    state.extensions = stored.extensions;
    if (state.round_id == stored.round_id)
      state.closing_round = stored.closing_round;
  });
  return absl::OkStatus();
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

absl::Status FollowDeadline(Sql& sql, const Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(const RoundState state,
                         ReadRoundState(sql, ladder.name));
  if (state.closing_round) return absl::OkStatus();
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE rounds SET closed = NULL, closed_by_time = 0, "
              "revision = revision + 1 WHERE id = ?1 AND closed_by_time = 1",
              {state.round_id}));
  std::optional<int64_t> last = ladder.terms->Get().closes;
  if (!last) return absl::OkStatus();
  for (const auto& [account_id, ends] : state.extensions)
    last = std::max(*last, ends);
  return UnixMillis() < *last
             ? absl::OkStatus()
             : CloseRound(sql, state.round_id, *last, ClosedBy::kTime);
}

absl::Status SetExtension(Sql& sql, const Ladder& ladder, int64_t account_id,
                          std::optional<int64_t> until) {
  ARENA_RETURN_IF_ERROR(
      sql.Run("DELETE FROM extensions WHERE ladder = ?1 AND account_id = ?2",
              {ladder.name, account_id}));
  if (until)
    ARENA_RETURN_IF_ERROR(sql.Run("INSERT INTO extensions VALUES (?1, ?2, ?3)",
                                  {ladder.name, account_id, *until}));
  return FollowDeadline(sql, ladder);
}

absl::StatusOr<int64_t> AddSideRound(Sql& sql, const Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const int64_t lowest,
      sql.Number("SELECT MIN(number) FROM rounds WHERE ladder = ?1",
                 {ladder.name}));
  return AddRound(sql, ladder, std::min(static_cast<int>(lowest), 0) - 1);
}

absl::StatusOr<int64_t> AddClosingRound(Sql& sql, const Ladder& ladder,
                                        const RoundState& last, int64_t matches,
                                        int64_t undrawn) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id,
                         AddRound(sql, ladder, last.round + 1));
  const int64_t closed = last.closed.value_or(UnixMillis());
  ARENA_RETURN_IF_ERROR(sql.Run(
      "UPDATE rounds SET closed = ?2, planned = ?3, undrawn = ?4, corrections "
      "= (SELECT corrections FROM rounds WHERE id = ?5) WHERE id = ?1",
      {id, closed, matches, undrawn, last.round_id}));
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

absl::Status Unfreeze(Sql& sql, int64_t round_id, int64_t added) {
  return sql.Run(
      "UPDATE rounds SET frozen = NULL, planned = planned + ?2 WHERE id = ?1",
      {round_id, added});
}

absl::Status ReviseRound(Sql& sql, int64_t round_id) {
  return sql.Run("UPDATE rounds SET revision = revision + 1 WHERE id = ?1",
                 {round_id});
}

absl::Status ReviseRounds(Sql& sql, const std::string& ladder) {
  return sql.Run(
      "UPDATE rounds SET revision = revision + 1 WHERE ladder = ?1 AND number "
      "> 0",
      {ladder});
}

absl::StatusOr<std::optional<v1::Setup>> ReadOwnSetup(Sql& sql,
                                                      int64_t round_id) {
  return sql.SelectValue<v1::Setup>(
      "SELECT own_setup FROM rounds WHERE id = ?1", {round_id});
}

absl::StatusOr<Round> FindRound(Sql& sql, const std::string& ladder,
                                int number) {
  // Another server may have begun a round that this one has yet to notice.
  ARENA_ASSIGN_OR_RETURN(const auto rows,
                         ReadRounds(sql,
                                    "WHERE ladder = ?1 AND (number <= ?2 OR ?2 "
                                    "<= 0) ORDER BY number DESC LIMIT 1",
                                    {ladder, number}));
  const Round round = rows.empty() ? Round() : rows[0];
  if (!rows.empty() && (number == 0 || number == round.number)) return round;
  return absl::NotFoundError(
      absl::StrCat("the ladder ", ladder, " has rounds 1 to ", round.number));
}

absl::StatusOr<Round> ReadRound(Sql& sql, int64_t id) {
  ARENA_ASSIGN_OR_RETURN(const auto rows,
                         ReadRounds(sql, "WHERE id = ?1", {id}));
  if (rows.empty()) return absl::DataLossError("the database has lost a round");
  return rows[0];
}

}  // namespace botarena::server
