#include "server/ranking/solo.h"

#include <algorithm>
#include <cmath>

#include "sdk/games/support/status.h"
#include "sdk/match/stats/intervals.h"
#include "server/store/totals.h"

namespace botarena::server {
namespace {

constexpr char kTotalsColumns[] = "matches, total, squares, best";

PercentTotals ToTotals(const Row& row, int first_column) {
  return {.matches = row.Int(first_column),
          .sum = row.Long(first_column + 1),
          .sum_of_squares = row.Long(first_column + 2),
          .best = row.Long(first_column + 3)};
}

double ToPercent(int64_t units) {
  return static_cast<double>(units) / kParUnitsPerPercent;
}

}  // namespace

void PercentTotals::Remove(double percent) {
  const int64_t units = ToParUnits(percent);
  --matches;
  sum -= units;
  sum_of_squares -= units * units;
}

void RateByPercent(const PercentTotals& totals, v1::Standing& standing) {
  constexpr int kPriorPairs = 2;
  const double sum = ToPercent(totals.sum);
  const double squares = ToPercent(totals.sum_of_squares) / kParUnitsPerPercent;
  const double best = std::max(ToPercent(totals.best), 100.0);
  const double count = totals.matches + 2 * kPriorPairs;
  const double centre = (sum + kPriorPairs * 100) / count;
  const double mean_square = (squares + kPriorPairs * 100 * 100) / count;
  const double margin =
      kZ95 * std::sqrt(std::max(mean_square - centre * centre, 0.0) / count);
  const double mean = sum / totals.matches;
  standing.set_matches(totals.matches);
  standing.set_rating(mean);
  standing.set_low(std::min(mean, std::max(centre - margin, 0.0)));
  standing.set_high(std::max(mean, std::min(centre + margin, best)));
}

absl::StatusOr<PercentTotals> ReadPercentTotals(Sql& sql, const Round& round,
                                                int64_t version_id) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat("SELECT ", kTotalsColumns,
                             " FROM par_totals "
                             "WHERE round_id = ?1 AND version_id = ?2"),
                {round.id, version_id}));
  return rows.empty() ? PercentTotals() : ToTotals(rows[0], 0);
}

absl::StatusOr<std::vector<RatedVersion>> RateByPercentOfPar(
    Sql& sql, const Round& round) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat("SELECT ", kVersionColumns, ", ", kTotalsColumns,
                             " FROM par_totals "
                             "JOIN versions v ON v.id = version_id "
                             "WHERE round_id = ?1"),
                {round.id}));
  std::vector<RatedVersion> versions;
  for (const Row& row : rows) {
    RateByPercent(ToTotals(row, kVersionColumnCount),
                  versions.emplace_back(ToRatedVersion(row)).standing);
  }
  return versions;
}

absl::StatusOr<std::vector<RatedVersion>> RankByBestScore(Sql& sql,
                                                          const Round& round) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(
          absl::StrCat(
              "SELECT ", kVersionColumns,
              ", b.matches, score, m.id FROM best_runs b "
              "JOIN matches m ON m.serial = b.serial "
              "JOIN seats s ON s.serial = b.serial "
              "JOIN versions v ON v.id = s.version_id "
              "WHERE b.round_id = ?1 ORDER BY score * ?2, tie_break, b.serial"),
          {round.id, round.higher_is_better ? -1 : 1}));
  std::vector<RatedVersion> versions;
  for (const Row& row : rows) {
    v1::Standing& standing =
        versions.emplace_back(ToRatedVersion(row)).standing;
    const int score = row.Int(kVersionColumnCount + 1);
    standing.set_matches(row.Int(kVersionColumnCount));
    standing.set_rating(score);
    standing.set_low(score);
    standing.set_high(score);
    standing.set_best_match(row.Text(kVersionColumnCount + 2));
  }
  return versions;
}

}  // namespace botarena::server
