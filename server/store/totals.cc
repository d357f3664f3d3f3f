#include "server/store/totals.h"

#include <algorithm>
#include <cmath>

#include "sdk/games/support/status.h"
#include "sdk/match/results.h"

namespace botarena::server {
namespace {

absl::Status AddPercentOfPar(Sql& sql, const Round& round,
                             const v1::Match& match, int64_t version_id) {
  const int64_t units = std::llround(
      kParUnitsPerPercent * PercentOfPar(match.seats(0), match.par().score(),
                                         round.higher_is_better));
  return sql.Run(
      "INSERT INTO par_totals AS old VALUES (?1, ?2, 1, ?3, ?4, ?3) "
      "ON CONFLICT (round_id, version_id) DO UPDATE SET "
      "matches = old.matches + 1, total = old.total + ?3, "
      "squares = old.squares + ?4, "
      "best = CASE WHEN ?3 > old.best THEN ?3 ELSE old.best END",
      {round.id, version_id, units, units * units});
}

absl::Status AddSeat(Sql& sql, const Round& round, int64_t version_id, int seat,
                     int rank) {
  return sql.Run(
      "INSERT INTO seat_totals AS old VALUES (?1, ?2, ?3, 1, ?4) "
      "ON CONFLICT (round_id, version_id, seat) DO UPDATE SET "
      "matches = old.matches + 1, firsts = old.firsts + ?4",
      {round.id, version_id, seat, int64_t{rank == 1}});
}

absl::Status AddFixedLevelRun(Sql& sql, const Round& round, int64_t serial,
                              const v1::SeatResult& run, int64_t version_id) {
  ARENA_RETURN_IF_ERROR(AddSeat(sql, round, version_id, 0, run.rank()));
  ARENA_RETURN_IF_ERROR(
      sql.Run("INSERT INTO best_runs AS old (round_id, bot, matches) "
              "VALUES (?1, ?2, 1) ON CONFLICT (round_id, bot) "
              "DO UPDATE SET matches = old.matches + 1",
              {round.id, run.bot()}));
  if (run.outcome() != v1::OUTCOME_FINISHED) return absl::OkStatus();
  return sql.Run(
      "UPDATE best_runs SET serial = ?3, score = ?4, tie_break = ?5 "
      "WHERE round_id = ?1 AND bot = ?2 AND (serial IS NULL OR "
      "(?4 * ?6, ?5) < (score * ?6, tie_break))",
      {round.id, run.bot(), serial, run.score(), run.tie_break(),
       round.higher_is_better ? -1 : 1});
}

absl::Status AddPairs(Sql& sql, const Round& round, const v1::Match& match,
                      const std::vector<int64_t>& version_ids) {
  for (int seat = 0; seat < match.seats_size(); ++seat) {
    const int64_t id = version_ids[seat];
    const int rank = match.seats(seat).rank();
    if (std::ranges::find(version_ids, id) == version_ids.begin() + seat) {
      ARENA_RETURN_IF_ERROR(AddSeat(sql, round, id, seat, rank));
    }
    for (int other = 0; other < match.seats_size(); ++other) {
      if (version_ids[other] <= id) continue;
      const int other_rank = match.seats(other).rank();
      ARENA_RETURN_IF_ERROR(sql.Run(
          "INSERT INTO pair_totals AS old VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
          "ON CONFLICT (round_id, first_id, second_id) DO UPDATE SET "
          "wins = old.wins + ?4, ties = old.ties + ?5, "
          "losses = old.losses + ?6",
          {round.id, id, version_ids[other], int64_t{rank < other_rank},
           int64_t{rank == other_rank}, int64_t{rank > other_rank}}));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status AddToTotals(Sql& sql, const Round& round, int64_t serial,
                         const v1::Match& match,
                         const std::vector<int64_t>& version_ids) {
  if (IsVoid(match)) return absl::OkStatus();
  switch (round.scale) {
    case v1::SCALE_PERCENT_OF_PAR:
      return AddPercentOfPar(sql, round, match, version_ids[0]);
    case v1::SCALE_BEST_SCORE:
      return AddFixedLevelRun(sql, round, serial, match.seats(0),
                              version_ids[0]);
    default:
      return AddPairs(sql, round, match, version_ids);
  }
}

}  // namespace botarena::server
