#include "server/store/totals.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "botarena/work/totals.pb.h"
#include "sdk/base/status.h"
#include "sdk/match/results.h"

namespace botarena::server {
namespace {

absl::Status AddPercentOfPar(Sql& sql, const Round& round,
                             const v1::Match& match, int64_t version_id) {
  const int64_t units = ToParUnits(PercentOfPar(
      match.seats(0), ScoreOf(match.par()), round.higher_is_better));
  return sql.Run(
      "INSERT INTO par_totals AS old VALUES (?1, ?2, 1, ?3, ?4, ?3) "
      "ON CONFLICT (round_id, version_id) DO UPDATE SET "
      "matches = old.matches + 1, total = old.total + ?3, "
      "squares = old.squares + ?4, "
      "best = CASE WHEN ?3 > old.best THEN ?3 ELSE old.best END",
      {round.id, version_id, units, units * units});
}

absl::Status AddWithoutPar(Sql& sql, const Round& round, int64_t version_id) {
  return sql.Run(
      "INSERT INTO parless_totals AS old VALUES (?1, ?2, 1) ON CONFLICT "
      "(round_id, version_id) DO UPDATE SET matches = old.matches + 1",
      {round.id, version_id});
}

// `times` is -1 to take the match out.
absl::Status AddSeats(Sql& sql, const Round& round, const v1::Match& match,
                      const std::vector<int64_t>& version_ids, int times) {
  std::vector<Value> values;
  for (int seat = 0; seat < match.seats_size(); ++seat) {
    const int64_t id = version_ids[seat];
    if (std::ranges::find(version_ids, id) != version_ids.begin() + seat) {
      continue;
    }
    values.insert(values.end(), {round.id, id, seat, times,
                                 match.seats(seat).rank() == 1 ? times : 0});
  }
  return sql.Run(
      absl::StrCat("INSERT INTO seat_totals AS old VALUES ",
                   Placeholders(values.size(), 5),
                   " ON CONFLICT (round_id, version_id, seat) DO UPDATE SET "
                   "matches = old.matches + excluded.matches, "
                   "firsts = old.firsts + excluded.firsts"),
      values);
}

absl::Status AddScore(Sql& sql, const Round& round, const v1::SeatResult& run,
                      int64_t version_id) {
  ARENA_ASSIGN_OR_RETURN(const auto before,
                         sql.SelectValue<work::ScoreTotals>(
                             "SELECT totals FROM score_totals WHERE round_id = "
                             "?1 AND version_id = ?2",
                             {round.id, version_id}));
  work::ScoreTotals totals = before.value_or(work::ScoreTotals());
  if (HasScore(run)) {
    // Welford's method, which keeps its precision however large the scores.
    const double score = ScoreOf(run);
    const double distance = score - totals.mean();
    const bool is_first = totals.scored() == 0;
    totals.set_scored(totals.scored() + 1);
    totals.set_mean(totals.mean() + distance / totals.scored());
    totals.set_squares(totals.squares() + distance * (score - totals.mean()));
    if (is_first || score < totals.lowest()) totals.set_lowest(score);
    if (is_first || score > totals.highest()) totals.set_highest(score);
  } else {
    totals.set_failed(totals.failed() + 1);
  }
  return sql.Run(
      "INSERT INTO score_totals VALUES (?1, ?2, ?3) ON CONFLICT "
      "(round_id, version_id) DO UPDATE SET totals = ?3",
      {round.id, version_id, Blob{totals.SerializeAsString()}});
}

// A whole number that is ordered as the score is. The bits of a positive double
// are.
int64_t SortKeyOf(const v1::Match& match) {
  const v1::SeatResult& run = match.seats(0);
  if (match.game_version().empty()) return run.score();
  return std::bit_cast<int64_t>(std::abs(ScoreOf(run))) *
         (ScoreOf(run) < 0 ? -1 : 1);
}

absl::Status AddFixedLevelRun(Sql& sql, const Round& round, int64_t serial,
                              const v1::Match& match) {
  const v1::SeatResult& run = match.seats(0);
  ARENA_RETURN_IF_ERROR(
      sql.Run("INSERT INTO best_runs AS old (round_id, bot, matches) "
              "VALUES (?1, ?2, 1) ON CONFLICT (round_id, bot) "
              "DO UPDATE SET matches = old.matches + 1",
              {round.id, run.bot()}));
  if (!HasScore(run)) return absl::OkStatus();
  return sql.Run(
      "UPDATE best_runs SET serial = ?3, score = ?4, tie_break = ?5 "
      "WHERE round_id = ?1 AND bot = ?2 AND (serial IS NULL OR "
      "(?4 * ?6, ?5) < (score * ?6, tie_break))",
      {round.id, run.bot(), serial, SortKeyOf(match), run.tie_break(),
       round.higher_is_better ? -1 : 1});
}

absl::Status AddPairs(Sql& sql, const Round& round, const v1::Match& match,
                      const std::vector<int64_t>& version_ids, int times) {
  struct Tally {
    int wins = 0;
    int ties = 0;
    int losses = 0;
  };
  // A version may hold several seats, and a statement may change a row once.
  std::map<std::pair<int64_t, int64_t>, Tally> pairs;
  for (int seat = 0; seat < match.seats_size(); ++seat) {
    for (int other = 0; other < match.seats_size(); ++other) {
      if (version_ids[other] <= version_ids[seat]) continue;
      Tally& tally = pairs[{version_ids[seat], version_ids[other]}];
      const int lead = match.seats(other).rank() - match.seats(seat).rank();
      (lead > 0 ? tally.wins : lead < 0 ? tally.losses : tally.ties) += times;
    }
  }
  if (pairs.empty()) return absl::OkStatus();
  std::vector<Value> values;
  for (const auto& [ids, tally] : pairs) {
    values.insert(values.end(), {round.id, ids.first, ids.second, tally.wins,
                                 tally.ties, tally.losses});
  }
  return sql.Run(
      absl::StrCat("INSERT INTO pair_totals AS old VALUES ",
                   Placeholders(values.size(), 6),
                   " ON CONFLICT (round_id, first_id, second_id) DO UPDATE SET "
                   "wins = old.wins + excluded.wins, "
                   "ties = old.ties + excluded.ties, "
                   "losses = old.losses + excluded.losses"),
      values);
}

}  // namespace

absl::Status AddToTotals(Sql& sql, const Round& round, int64_t serial,
                         const v1::Match& match,
                         const std::vector<int64_t>& version_ids) {
  if (IsVoid(match)) return absl::OkStatus();
  ARENA_RETURN_IF_ERROR(ReviseRound(sql, round.id));
  if (round.scale == v1::SCALE_PERCENT_OF_PAR) {
    // In a closing round, only a level that nobody finished has no par.
    if (!match.has_par() && !round.is_closing_round) {
      return AddWithoutPar(sql, round, version_ids[0]);
    }
    return AddPercentOfPar(sql, round, match, version_ids[0]);
  }
  ARENA_RETURN_IF_ERROR(AddSeats(sql, round, match, version_ids, 1));
  if (round.scale == v1::SCALE_MEAN_SCORE)
    return AddScore(sql, round, match.seats(0), version_ids[0]);
  return round.scale == v1::SCALE_BEST_SCORE
             ? AddFixedLevelRun(sql, round, serial, match)
             : AddPairs(sql, round, match, version_ids, 1);
}

absl::Status RemoveFromTotals(Sql& sql, const Round& round,
                              const v1::Match& match,
                              const std::vector<int64_t>& version_ids) {
  ARENA_RETURN_IF_ERROR(AddSeats(sql, round, match, version_ids, -1));
  ARENA_RETURN_IF_ERROR(AddPairs(sql, round, match, version_ids, -1));
  for (const int64_t id : version_ids) {
    ARENA_RETURN_IF_ERROR(
        sql.Run("DELETE FROM seat_totals WHERE round_id = ?1 AND version_id = "
                "?2 AND matches = 0",
                {round.id, id}));
    ARENA_RETURN_IF_ERROR(
        sql.Run("DELETE FROM pair_totals WHERE round_id = ?1 AND first_id = ?2 "
                "AND wins + ties + losses = 0",
                {round.id, id}));
  }
  return absl::OkStatus();
}

absl::Status Recount(Sql& sql, const Round& round, const std::string& bot) {
  for (const char* table :
       {"par_totals", "parless_totals", "seat_totals", "score_totals"}) {
    ARENA_RETURN_IF_ERROR(sql.Run(
        absl::StrCat("DELETE FROM ", table,
                     " WHERE round_id = ?1 AND version_id IN (SELECT id FROM "
                     "versions WHERE ladder = ?2 AND bot = ?3)"),
        {round.id, round.ladder, bot}));
  }
  ARENA_RETURN_IF_ERROR(
      sql.Run("DELETE FROM best_runs WHERE round_id = ?1 AND bot = ?2",
              {round.id, bot}));
  ARENA_ASSIGN_OR_RETURN(
      const auto runs,
      sql.Select<int64_t, v1::Match, int64_t, bool>(
          "SELECT serial, summary, version_id, awaits_par FROM seats JOIN "
          "matches USING (serial) "
          "WHERE folded_bot = ?1 AND round_id = ?2 ORDER BY serial",
          {absl::AsciiStrToLower(bot), round.id}));
  for (const auto& [serial, match, version_id, awaits_par] : runs) {
    if (match.seats().empty()) return DamagedRow();
    if (awaits_par && round.scale == v1::SCALE_PERCENT_OF_PAR) continue;
    ARENA_RETURN_IF_ERROR(AddToTotals(sql, round, serial, match, {version_id}));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::map<int64_t, int>> CountMatchesWithoutPar(
    Sql& sql, int64_t round_id) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.Select<int64_t, int>(
          "SELECT version_id, matches FROM parless_totals WHERE round_id = ?1",
          {round_id}));
  std::map<int64_t, int> counts;
  for (const auto& [version_id, matches] : rows) counts[version_id] = matches;
  return counts;
}

}  // namespace botarena::server
