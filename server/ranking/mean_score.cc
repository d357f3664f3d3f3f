#include "server/ranking/mean_score.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "sdk/stats/intervals.h"

namespace botarena::server {
namespace {

double ScoreOfFailure(std::optional<double> worst, bool higher_is_better) {
  if (higher_is_better) return std::min(0.0, 2 * worst.value_or(0));
  return worst.value_or(0) == 0 ? 1 : std::max(0.0, 2 * *worst);
}

void RateByMean(const work::ScoreTotals& totals, double failure,
                v1::Standing& standing) {
  const int runs = totals.scored() + totals.failed();
  const double gap = failure - totals.mean();
  const double mean = totals.mean() + gap * totals.failed() / runs;
  const double squares =
      totals.squares() + gap * gap * totals.scored() * totals.failed() / runs;
  // One run has no spread, so it is given ends that a page can show.
  const Interval interval =
      runs > 1 ? MeanInterval(runs, mean, squares)
               : Interval{mean, mean - std::abs(mean), mean + std::abs(mean)};
  standing.set_matches(runs);
  standing.set_rating(mean);
  standing.set_low(interval.low);
  standing.set_high(interval.high);
}

}  // namespace

absl::StatusOr<std::vector<RatedVersion>> RateByMeanScore(Sql& sql,
                                                          const Round& round) {
  ARENA_ASSIGN_OR_RETURN(auto played, ReadScoreTotals(sql, round.id));
  std::optional<double> worst;
  for (const auto& [version, totals] : played) {
    if (totals.scored() == 0) continue;
    const double own =
        round.higher_is_better ? totals.lowest() : totals.highest();
    if (!worst || (own < *worst) == round.higher_is_better) worst = own;
  }
  std::vector<RatedVersion> versions;
  for (auto& [version, totals] : played) {
    RateByMean(totals, ScoreOfFailure(worst, round.higher_is_better),
               versions.emplace_back(std::move(version)).standing);
  }
  return versions;
}

}  // namespace botarena::server
