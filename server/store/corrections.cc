#include "server/store/corrections.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/record_file.h"
#include "server/store/matches.h"
#include "server/store/totals.h"
#include "server/support/calendar.h"

namespace botarena::server {
namespace {

absl::StatusOr<std::vector<CountedMatch>> ReadCountedMatches(
    Sql& sql, const char* conditions, const std::vector<Value>& arguments) {
  ARENA_ASSIGN_OR_RETURN(
      auto rows,
      sql.Select<int64_t, int64_t, v1::Match, int64_t>(
          absl::StrCat("SELECT serial, round_id, summary, version_id FROM "
                       "matches m JOIN seats USING (serial) WHERE outcome <> ",
                       v1::OUTCOME_VOID, " AND ", conditions,
                       " ORDER BY serial, seat"),
          arguments));
  std::vector<CountedMatch> matches;
  for (auto& [serial, round_id, summary, version_id] : rows) {
    if (matches.empty() || matches.back().serial != serial)
      matches.push_back({serial, round_id, std::move(summary)});
    matches.back().version_ids.push_back(version_id);
  }
  for (const CountedMatch& match : matches) {
    if (std::ssize(match.version_ids) != match.summary.seats_size())
      return DamagedRow();
  }
  return matches;
}

}  // namespace

absl::Status AddCorrection(Sql& sql, int64_t round_id,
                           const std::string& action, const std::string& reason,
                           const std::string& match_id) {
  v1::Correction entry;
  *entry.mutable_time() = ToTimestamp(UnixMillis());
  entry.set_action(action);
  entry.set_reason(reason);
  entry.set_match_id(match_id);
  ARENA_RETURN_IF_ERROR(
      sql.Run("INSERT INTO corrections (round_id, entry) VALUES (?1, ?2)",
              {round_id, Blob{entry.SerializeAsString()}}));
  // The second is the closing round that follows it, if one does.
  return sql.Run(
      "UPDATE rounds SET corrections = corrections + 1, revision = revision + "
      "1 WHERE id = ?1 OR (planned IS NOT NULL "
      "AND (ladder, number - 1) IN (SELECT ladder, number FROM rounds WHERE id "
      "= ?1))",
      {round_id});
}

absl::StatusOr<std::vector<v1::Correction>> ReadCorrections(
    Sql& sql, const Round& round) {
  if (round.corrections == 0) return std::vector<v1::Correction>();
  ARENA_ASSIGN_OR_RETURN(
      auto entries,
      sql.SelectColumn<v1::Correction>(
          "SELECT entry FROM corrections c JOIN rounds r ON r.id = round_id "
          "WHERE ladder = ?1 "
          "AND number BETWEEN ?2 AND ?3 ORDER BY c.id DESC LIMIT 1000",
          {round.ladder, round.number - round.is_closing_round, round.number}));
  std::ranges::reverse(entries);
  return entries;
}

absl::StatusOr<CountedMatch> ReadCountedMatch(Sql& sql,
                                              const std::string& match_id) {
  ARENA_RETURN_IF_ERROR(ReadMatch(sql, match_id).status());
  ARENA_ASSIGN_OR_RETURN(auto matches,
                         ReadCountedMatches(sql, "id = ?1", {match_id}));
  if (!matches.empty()) return std::move(matches[0]);
  return absl::FailedPreconditionError(
      absl::StrCat("match ", match_id,
                   " is void or unranked, and so counts on no leaderboard"));
}

absl::StatusOr<std::vector<CountedMatch>> ReadMatchesOfBot(
    Sql& sql, const Round& round, const std::string& bot) {
  return ReadCountedMatches(sql,
                            "round_id = ?1 AND serial IN (SELECT serial FROM "
                            "seats WHERE folded_bot = ?2)",
                            {round.id, absl::AsciiStrToLower(bot)});
}

absl::StatusOr<std::vector<CountedMatch>> ReadMatchesOfWorker(
    Sql& sql, const Round& round, const std::string& worker) {
  return ReadCountedMatches(sql,
                            "m.ladder = ?1 AND round_id = ?2 AND worker = ?3",
                            {round.ladder, round.id, worker});
}

absl::StatusOr<std::vector<CountedMatch>> ReadMatchOfEachLevel(
    Sql& sql, const Round& round) {
  return ReadCountedMatches(
      sql,
      "serial IN (SELECT MIN(serial) FROM matches JOIN seats USING (serial) "
      "WHERE matches.ladder = ?1 "
      "AND round_id = ?2 AND outcome <> ?3 GROUP BY fixture_seed)",
      {round.ladder, round.id, v1::OUTCOME_VOID});
}

absl::StatusOr<Fixture> FixtureFor(Sql& sql, const CountedMatch& match) {
  ARENA_ASSIGN_OR_RETURN(
      const auto drawn_seed,
      sql.SelectValue<int64_t>(
          "SELECT fixture_seed FROM matches WHERE serial = ?1",
          {match.serial}));
  Fixture fixture = {
      .seed = drawn_seed.value_or(match.summary.seed()),
      .version_ids = match.version_ids,
      .is_classic = !match.summary.options().contains(kGeneratorOption)};
  const absl::StatusOr<v1::MatchRecord> stored =
      ReadRecord(sql, {match.serial, match.summary});
  if (absl::IsNotFound(stored.status())) return fixture;
  ARENA_RETURN_IF_ERROR(stored.status());
  ARENA_ASSIGN_OR_RETURN(const v1::Record record,
                         DecodeRecord(stored->record()));
  for (const v1::Record::Seat& seat : record.seats())
    fixture.random_seeds.push_back(seat.random_seed());
  return fixture;
}

absl::Status VoidMatches(Sql& sql, const Round& round,
                         const std::vector<CountedMatch>& matches,
                         const std::string& reason) {
  std::set<std::string> to_recount;
  for (const auto& [serial, round_id, summary, version_ids] : matches) {
    v1::Match voided = summary;
    for (v1::SeatResult& seat : *voided.mutable_seats())
      MakeVoid(seat, "the organiser has decided so: " + reason);
    ARENA_RETURN_IF_ERROR(sql.Run("INSERT INTO voided_results VALUES (?1, ?2)",
                                  {serial, Blob{summary.SerializeAsString()}}));
    ARENA_RETURN_IF_ERROR(sql.Run(
        "UPDATE matches SET summary = ?2, awaits_par = 0 WHERE serial = ?1",
        {serial, Blob{voided.SerializeAsString()}}));
    ARENA_RETURN_IF_ERROR(
        sql.Run("UPDATE seats SET outcome = ?2 WHERE serial = ?1",
                {serial, v1::OUTCOME_VOID}));
    if (round.seats == 1) {
      to_recount.insert(summary.seats(0).bot());
    } else {
      ARENA_RETURN_IF_ERROR(RemoveFromTotals(sql, round, summary, version_ids));
    }
  }
  for (const std::string& bot : to_recount)
    ARENA_RETURN_IF_ERROR(Recount(sql, round, bot));
  return ReviseRound(sql, round.id);
}

}  // namespace botarena::server
