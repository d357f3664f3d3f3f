#include "server/store/matches.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/record_file.h"
#include "sdk/match/results.h"
#include "server/store/referee_voids.h"
#include "server/store/totals.h"

namespace botarena::server {
namespace {

constexpr char kIsEmbargoed[] =
    "EXISTS (SELECT 1 FROM fixtures f WHERE f.round_id = matches.round_id "
    "AND f.seed = fixture_seed)";

absl::Status Pruned(const StoredMatch& match) {
  return absl::NotFoundError(
      absl::StrCat("the record and logs of match ", match.summary.id(),
                   " have been pruned to save space; its result still counts"));
}

absl::StatusOr<std::vector<StoredMatch>> ReadMatches(
    Sql& sql, const std::string& conditions,
    const std::vector<Value>& arguments) {
  ARENA_ASSIGN_OR_RETURN(
      std::vector<StoredMatch> matches,
      sql.SelectInto(
          absl::StrCat(
              "SELECT serial, summary, level_key, COALESCE(owner_id, 0), ",
              kIsEmbargoed, ", fixture_seed IS NOT NULL FROM matches ",
              conditions),
          arguments, &StoredMatch::serial, &StoredMatch::summary,
          &StoredMatch::level_key, &StoredMatch::owner_id,
          &StoredMatch::embargoed, &StoredMatch::in_closing_round));
  for (StoredMatch& match : matches) {
    if (match.summary.seats().empty()) return DamagedRow();
    if (match.embargoed) HideLevel(match.summary);
  }
  return matches;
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
  summary.clear_tags();
  for (v1::SeatResult& seat : *summary.mutable_seats()) seat.clear_details();
}

void MakeVoid(v1::SeatResult& seat, const std::string& reason) {
  seat.set_outcome(v1::OUTCOME_VOID);
  seat.set_reason(reason);
  seat.clear_score();
  seat.clear_exact_score();
  seat.clear_rank();
  seat.clear_tie_break();
  seat.clear_details();
}

absl::Status AddMatch(Sql& sql, const NewMatch& match) {
  const v1::Match& summary = match.summary;
  if (match.fixture && !IsVoid(summary)) {
    ARENA_RETURN_IF_ERROR(FinishFixture(sql, *match.fixture));
  }
  if (match.trial && !IsVoid(summary)) {
    ARENA_RETURN_IF_ERROR(FinishTrial(sql, *match.trial, summary, match.logs));
  }
  const bool ranked = match.round_id != 0;
  ARENA_ASSIGN_OR_RETURN(
      const int64_t serial,
      sql.Number(
          "INSERT INTO matches (id, ladder, round_id, level_key, "
          "owner_id, awaits_par, summary, worker, fixture_seed) "
          "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) RETURNING serial",
          {summary.id(), summary.ladder(),
           ranked ? Value(match.round_id) : Value(), match.level_key,
           AccountValue(match.entrants[0].account_id),
           int64_t{match.awaits_par}, Blob{summary.SerializeAsString()},
           match.worker.empty() ? Value() : Value(match.worker),
           match.fixture && ranked ? Value(match.fixture->seed) : Value()}));
  ARENA_RETURN_IF_ERROR(sql.Run("INSERT INTO records VALUES (?1, ?2, NULL)",
                                {serial, Blob{match.record}}));
  ARENA_RETURN_IF_ERROR(AddLogs(sql, serial, match));
  if (match.fixture && match.fixture->slot && !IsVoid(summary)) {
    ARENA_RETURN_IF_ERROR(
        sql.Run("INSERT INTO event_matches VALUES (?1, ?2, ?3, 0)",
                {match.fixture->round_id, *match.fixture->slot, serial}));
    return ReviseRound(sql, match.fixture->round_id);
  }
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
  if (match.suspects)
    return CountRefereeVoid(sql, summary.ladder(), match.round_id,
                            match.entrants, *match.suspects);
  ARENA_ASSIGN_OR_RETURN(const Round round, ReadRound(sql, match.round_id));
  if (round.scale == v1::SCALE_PERCENT_OF_PAR) return absl::OkStatus();
  return AddToTotals(sql, round, serial, summary, version_ids);
}

absl::Status SetPar(Sql& sql, const std::string& match_id,
                    const StoredPar& par) {
  ARENA_ASSIGN_OR_RETURN(
      const auto waiting,
      sql.Select<std::optional<int64_t>, std::optional<int64_t>>(
          "SELECT round_id, version_id FROM matches LEFT JOIN seats "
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

  const auto [round_id, version_id] = waiting[0];
  if (!round_id || !version_id) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const Round round, ReadRound(sql, *round_id));
  if (round.scale != v1::SCALE_PERCENT_OF_PAR) return absl::OkStatus();
  return AddToTotals(sql, round, match.serial, match.summary, {*version_id});
}

absl::StatusOr<std::map<std::string, std::vector<std::string>>>
MatchesAwaitingPar(Sql& sql, std::optional<int64_t> round_id) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<std::string, std::string, std::optional<int64_t>>(
          absl::StrCat("SELECT id, level_key, round_id FROM matches "
                       "WHERE awaits_par = 1 AND NOT ",
                       kIsEmbargoed),
          {}));
  std::map<std::string, std::vector<std::string>> ids;
  for (const auto& [id, level_key, round] : rows) {
    if (!round_id || round == round_id) ids[level_key].push_back(id);
  }
  return ids;
}

absl::StatusOr<StoredMatch> ReadMatch(Sql& sql, const std::string& match_id) {
  ARENA_ASSIGN_OR_RETURN(auto matches,
                         ReadMatches(sql, "WHERE id = ?1", {match_id}));
  if (matches.empty()) {
    return absl::NotFoundError(
        absl::StrCat("there is no finished match ", Quoted(match_id)));
  }
  return std::move(matches[0]);
}

absl::StatusOr<v1::MatchRecord> ReadRecord(Sql& sql, const StoredMatch& match) {
  if (match.embargoed) {
    return absl::PermissionDeniedError(
        "the record is withheld until everyone in the closing round has played "
        "this level");
  }
  ARENA_ASSIGN_OR_RETURN(
      auto rows, sql.Select<Blob, std::optional<Blob>>(
                     "SELECT record, par_record FROM records WHERE serial = ?1",
                     {match.serial}));
  if (rows.empty()) return Pruned(match);
  v1::MatchRecord record;
  auto& [run, par_run] = rows[0];
  record.set_record(std::move(run.bytes));
  if (par_run) record.set_par_record(std::move(par_run->bytes));
  return record;
}

absl::StatusOr<v1::Setup> ReadSetup(Sql& sql, const StoredMatch& match) {
  ARENA_ASSIGN_OR_RETURN(const v1::MatchRecord stored, ReadRecord(sql, match));
  ARENA_ASSIGN_OR_RETURN(const v1::Record record,
                         DecodeRecord(stored.record()));
  return record.setup();
}

absl::StatusOr<std::optional<Level>> FindLevelOfRound(Sql& sql,
                                                      const Round& round) {
  ARENA_ASSIGN_OR_RETURN(
      const auto matches,
      ReadMatches(sql,
                  "JOIN records USING (serial) WHERE ladder = ?1 "
                  "AND round_id = ?2 ORDER BY serial DESC LIMIT 1",
                  {round.ladder, round.id}));
  if (matches.empty()) return std::nullopt;
  ARENA_ASSIGN_OR_RETURN(const v1::Setup setup, ReadSetup(sql, matches[0]));
  return LoadLevel(setup);
}

absl::StatusOr<v1::Logs> ReadLogs(Sql& sql, const StoredMatch& match,
                                  std::optional<int64_t> account_id) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.SelectColumn<std::optional<v1::Logs>>(
          "SELECT entries FROM records r LEFT JOIN logs l ON l.serial = "
          "r.serial "
          "AND account_id BETWEEN ?2 AND ?3 WHERE r.serial = ?1",
          {match.serial, account_id.value_or(0),
           account_id.value_or(INT64_MAX)}));
  if (rows.empty()) return Pruned(match);
  v1::Logs logs;
  for (const auto& row : rows) logs.MergeFrom(row.value_or(v1::Logs()));
  auto& entries = *logs.mutable_entries();
  std::stable_sort(
      entries.pointer_begin(), entries.pointer_end(),
      [](const auto* a, const auto* b) { return a->seat() < b->seat(); });
  return logs;
}

absl::StatusOr<std::optional<v1::Par>> ReadParOfSiblings(
    Sql& sql, const StoredMatch& match) {
  ARENA_ASSIGN_OR_RETURN(const auto siblings,
                         sql.SelectColumn<v1::Match>(
                             "SELECT m.summary FROM matches own JOIN matches m "
                             "ON m.ladder = own.ladder "
                             "AND m.round_id = own.round_id AND m.fixture_seed "
                             "= own.fixture_seed WHERE own.serial = ?1",
                             {match.serial}));
  const auto found = std::ranges::find_if(siblings, &v1::Match::has_par);
  return found == siblings.end() ? std::nullopt : std::optional(found->par());
}

absl::StatusOr<int64_t> LastSerial(Sql& sql) {
  return sql.Number("SELECT MAX(serial) FROM matches");
}

absl::StatusOr<int64_t> LastSerialOf(Sql& sql, const Round& round) {
  return sql.Number(
      "SELECT serial FROM matches WHERE ladder = ?1 AND round_id = ?2 "
      "ORDER BY serial DESC LIMIT 1",
      {round.ladder, round.id});
}

absl::StatusOr<int64_t> CountMatches(Sql& sql, int64_t round_id,
                                     int64_t version_id) {
  return sql.Number(
      "SELECT CAST(SUM(matches) AS BIGINT) FROM ("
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
    if (!filter.version.empty()) {
      require("(SELECT version FROM versions WHERE id = version_id)",
              filter.version);
    }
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
  return ReadMatches(
      sql,
      absl::StrCat("WHERE round_id IS NOT NULL AND ", conditions, kNewestFirst),
      arguments);
}

}  // namespace botarena::server
