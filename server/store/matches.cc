#include "server/store/matches.h"

#include <map>

#include "absl/strings/ascii.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/record_file.h"
#include "sdk/match/results.h"
#include "server/store/placeholders.h"
#include "server/store/totals.h"

namespace botarena::server {
namespace {

constexpr char kIsEmbargoed[] =
    "EXISTS (SELECT 1 FROM fixtures f WHERE f.round_id = matches.round_id "
    "AND f.seed = fixture_seed)";

std::string SelectMatches() {
  return absl::StrCat(
      "SELECT serial, summary, level_key, owner_id, CASE WHEN ", kIsEmbargoed,
      " THEN 1 ELSE 0 END, fixture_seed IS NOT NULL FROM matches ");
}

absl::Status DamagedMatch() {
  return absl::DataLossError(
      "the database is damaged (a stored match cannot be read); restore it "
      "from a backup");
}

absl::Status Pruned(const StoredMatch& match) {
  return absl::NotFoundError(
      absl::StrCat("the record and logs of match ", match.summary.id(),
                   " have been pruned to save space; its result still counts"));
}

absl::StatusOr<StoredMatch> ToMatch(const Row& row) {
  StoredMatch match = {.serial = row.Long(0),
                       .level_key = row.Text(2),
                       .owner_id = row.Long(3),
                       .embargoed = row.Int(4) != 0,
                       .in_closing_round = row.Int(5) != 0};
  if (!match.summary.ParseFromString(row.Text(1)) ||
      match.summary.seats().empty()) {
    return DamagedMatch();
  }
  if (match.embargoed) HideLevel(match.summary);
  return match;
}

absl::Status AddLogs(Sql& sql, int64_t serial, const NewMatch& match) {
  std::map<int64_t, v1::Logs> by_account;
  for (const v1::LogEntry& entry : match.logs) {
    *by_account[match.entrants[entry.seat()].account_id].add_entries() = entry;
  }
  by_account.erase(kNoAccount);
  for (const auto& [account_id, logs] : by_account) {
    ARENA_RETURN_IF_ERROR(
        sql.Run("INSERT INTO logs VALUES (?1, ?2, ?3)",
                {serial, account_id, Blob{logs.SerializeAsString()}}));
  }
  return absl::OkStatus();
}

}  // namespace

void HideLevel(v1::Match& summary) {
  summary.clear_seed();
  for (v1::SeatResult& seat : *summary.mutable_seats()) seat.clear_details();
}

absl::Status AddMatch(Sql& sql, const NewMatch& match) {
  const v1::Match& summary = match.summary;
  if (match.fixture && !IsVoid(summary)) {
    ARENA_RETURN_IF_ERROR(StrikeFixture(sql, *match.fixture));
  }
  if (match.trial && !IsVoid(summary)) {
    ARENA_RETURN_IF_ERROR(FinishTrial(sql, *match.trial, summary, match.logs));
  }
  const bool ranked = match.round_id != 0;
  ARENA_ASSIGN_OR_RETURN(
      const int64_t serial,
      sql.Number("INSERT INTO matches (id, ladder, round_id, level_key, "
                 "owner_id, awaits_par, summary, worker, fixture_seed) "
                 "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) RETURNING serial",
                 {summary.id(), summary.ladder(),
                  ranked ? Value(match.round_id) : Value(), match.level_key,
                  AccountValue(match.entrants[0].account_id),
                  int64_t{match.awaits_par}, Blob{summary.SerializeAsString()},
                  match.worker.empty() ? Value() : Value(match.worker),
                  match.fixture ? Value(match.fixture->seed) : Value()}));
  ARENA_RETURN_IF_ERROR(sql.Run("INSERT INTO records VALUES (?1, ?2, NULL)",
                                {serial, Blob{match.record}}));
  ARENA_RETURN_IF_ERROR(AddLogs(sql, serial, match));
  if (!ranked) return absl::OkStatus();

  std::vector<int64_t> version_ids;
  std::vector<Value> seats;
  for (int seat = 0; seat < summary.seats_size(); ++seat) {
    const Entrant& entrant = match.entrants[seat];
    version_ids.push_back(entrant.version_id);
    seats.insert(
        seats.end(),
        {serial, seat, summary.ladder(), entrant.version_id,
         absl::AsciiStrToLower(entrant.bot), summary.seats(seat).outcome()});
  }
  ARENA_RETURN_IF_ERROR(sql.Run(
      "INSERT INTO seats VALUES " + Placeholders(seats.size(), 6), seats));
  ARENA_ASSIGN_OR_RETURN(const Round round, ReadRound(sql, match.round_id));
  if (round.scale == v1::SCALE_PERCENT_OF_PAR) return absl::OkStatus();
  return AddToTotals(sql, round, serial, summary, version_ids);
}

absl::Status SetPar(Sql& sql, const std::string& match_id,
                    const StoredPar& par) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows waiting,
      sql.Query("SELECT round_id, version_id FROM matches LEFT JOIN seats "
                "USING (serial) WHERE id = ?1 AND awaits_par = 1",
                {match_id}));
  if (waiting.empty()) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(StoredMatch match, ReadMatch(sql, match_id));
  if (match.embargoed) return absl::OkStatus();
  if (par.par) *match.summary.mutable_par() = *par.par;
  ARENA_RETURN_IF_ERROR(sql.Run(
      "UPDATE matches SET awaits_par = 0, summary = ?2 WHERE serial = ?1",
      {match.serial, Blob{match.summary.SerializeAsString()}}));
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE records SET par_record = ?2 WHERE serial = ?1",
              {match.serial, Blob{par.record}}));

  const int64_t round_id = waiting[0].Long(0);
  if (round_id == 0) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const Round round, ReadRound(sql, round_id));
  if (round.scale != v1::SCALE_PERCENT_OF_PAR) return absl::OkStatus();
  return AddToTotals(sql, round, match.serial, match.summary,
                     {waiting[0].Long(1)});
}

absl::StatusOr<std::map<std::string, std::vector<std::string>>>
MatchesAwaitingPar(Sql& sql, std::optional<int64_t> round_id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat("SELECT id, level_key, round_id FROM matches "
                             "WHERE awaits_par = 1 AND NOT ",
                             kIsEmbargoed),
                {}));
  std::map<std::string, std::vector<std::string>> ids;
  for (const Row& row : rows) {
    if (round_id && row.Long(2) != *round_id) continue;
    ids[row.Text(1)].push_back(row.Text(0));
  }
  return ids;
}

absl::StatusOr<StoredMatch> ReadMatch(Sql& sql, const std::string& match_id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat(SelectMatches(), "WHERE id = ?1"), {match_id}));
  if (rows.empty()) {
    return absl::NotFoundError(
        absl::StrCat("there is no finished match ", Quoted(match_id)));
  }
  return ToMatch(rows[0]);
}

absl::StatusOr<v1::MatchRecord> ReadRecord(Sql& sql, const StoredMatch& match) {
  if (match.embargoed) {
    return absl::PermissionDeniedError(
        "the record is withheld until everyone in the closing round has played "
        "this level");
  }
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT record, par_record FROM records WHERE serial = ?1",
                {match.serial}));
  if (rows.empty()) return Pruned(match);
  v1::MatchRecord record;
  record.set_record(rows[0].Text(0));
  record.set_par_record(rows[0].Text(1));
  return record;
}

absl::StatusOr<Level> ReadLevel(Sql& sql, const StoredMatch& match) {
  ARENA_ASSIGN_OR_RETURN(const v1::MatchRecord stored, ReadRecord(sql, match));
  ARENA_ASSIGN_OR_RETURN(const v1::Record record,
                         DecodeRecord(stored.record()));
  return LoadLevel(record.setup());
}

absl::StatusOr<std::optional<Level>> FindLevelOfRound(Sql& sql,
                                                      const Round& round) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat(SelectMatches(),
                             "JOIN records USING (serial) WHERE ladder = ?1 "
                             "AND round_id = ?2 ORDER BY serial DESC LIMIT 1"),
                {round.ladder, round.id}));
  if (rows.empty()) return std::nullopt;
  ARENA_ASSIGN_OR_RETURN(const StoredMatch match, ToMatch(rows[0]));
  return ReadLevel(sql, match);
}

absl::StatusOr<v1::Logs> ReadLogs(Sql& sql, const StoredMatch& match,
                                  int64_t account_id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(
          "SELECT entries FROM records r LEFT JOIN logs l "
          "ON l.serial = r.serial AND account_id = ?2 WHERE r.serial = ?1",
          {match.serial, account_id}));
  if (rows.empty()) return Pruned(match);
  v1::Logs logs;
  if (!logs.ParseFromString(rows[0].Text(0))) return DamagedMatch();
  return logs;
}

absl::StatusOr<int64_t> CountMatches(Sql& sql, int64_t round_id,
                                     int64_t version_id) {
  return sql.Number(
      "SELECT SUM(matches) FROM ("
      "SELECT matches FROM par_totals WHERE round_id = ?1 AND version_id = ?2 "
      "UNION ALL "
      "SELECT matches FROM seat_totals WHERE round_id = ?1 AND version_id = ?2 "
      "UNION ALL SELECT 1 FROM matches JOIN seats USING (serial) "
      "WHERE awaits_par = 1 AND round_id = ?1 AND version_id = ?2) AS counts",
      {round_id, version_id});
}

absl::StatusOr<std::vector<StoredMatch>> ListMatches(
    Sql& sql, const MatchFilter& filter) {
  std::vector<Value> arguments = {filter.before_serial, filter.limit};
  std::string conditions = "serial < ?1";
  const auto require = [&](const char* column, const auto& value) {
    arguments.emplace_back(value);
    absl::StrAppend(&conditions, " AND ", column, " = ?", arguments.size());
  };
  if (!filter.ladder.empty()) require("ladder", filter.ladder);
  if (!filter.bot.empty()) {
    require("folded_bot", absl::AsciiStrToLower(filter.bot));
  }
  if (filter.outcome != v1::OUTCOME_UNSPECIFIED) {
    // "+ 0" keeps the search among the bot's own seats.
    require(filter.bot.empty() ? "outcome" : "outcome + 0", filter.outcome);
  }
  constexpr char kNewestFirst[] = " ORDER BY serial DESC LIMIT ?2";
  if (!filter.bot.empty() || filter.outcome != v1::OUTCOME_UNSPECIFIED) {
    conditions = absl::StrCat("serial IN (SELECT DISTINCT serial FROM seats ",
                              "WHERE ", conditions, kNewestFirst, ")");
  }
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat(SelectMatches(), "WHERE round_id IS NOT NULL AND ",
                             conditions, kNewestFirst),
                arguments));
  std::vector<StoredMatch> matches;
  for (const Row& row : rows) {
    ARENA_ASSIGN_OR_RETURN(matches.emplace_back(), ToMatch(row));
  }
  return matches;
}

}  // namespace botarena::server
