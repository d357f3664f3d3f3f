#include "server/ranking/solo.h"

#include <algorithm>
#include <cmath>

#include "sdk/base/status.h"
#include "sdk/stats/intervals.h"
#include "server/store/totals.h"

namespace botarena::server {
namespace {

double ToPercent(int64_t units) {
  return static_cast<double>(units) / kParUnitsPerPercent;
}

}  // namespace

void RemoveMatch(double percent, PercentTotals& totals) {
  const int64_t units = ToParUnits(percent);
  --totals.matches;
  totals.sum -= units;
  totals.sum_of_squares -= units * units;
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

absl::StatusOr<std::vector<RatedVersion>> RateByPercentOfPar(
    Sql& sql, const Round& round) {
  ARENA_ASSIGN_OR_RETURN(auto played, ReadPercentTotals(sql, round.id));
  std::vector<RatedVersion> versions;
  for (auto& [version, totals] : played)
    RateByPercent(totals, versions.emplace_back(std::move(version)).standing);
  return versions;
}

}  // namespace botarena::server
