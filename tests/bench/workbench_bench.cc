// How soon `arena league` finds an order, and `arena tune` an optimum.
#include <algorithm>

#include "absl/strings/str_format.h"
#include "tests/support/workbench_trials.h"

namespace botarena::test {
namespace {

void MeasureLeagues() {
  constexpr int kMatches = 1800;
  constexpr int kStep = 30;
  constexpr int kRuns = 100;
  absl::PrintF("seats  Elo apart  round robin  wrong pairs  league  fewer\n");
  for (const int seats : {2, 3}) {
    for (const double gap : {20, 50, 100}) {
      const auto even =
          WrongPairs(Pairing::kRoundRobin, seats, gap, kMatches, kStep, kRuns);
      const auto league =
          WrongPairs(Pairing::kLeague, seats, gap, kMatches, kStep, kRuns);
      // Until the order is found, but for one pair in two runs.
      const double aim = std::max(0.5, even.back());
      const auto matches_for = [aim](const std::vector<double>& wrong) {
        return kStep * (1 +
                        std::ranges::find_if(
                            wrong, [aim](double it) { return it <= aim; }) -
                        wrong.begin());
      };
      absl::PrintF("%5d  %9g  %11d  %11.1f  %6d  %4.0f%%\n", seats, gap,
                   matches_for(even), aim, matches_for(league),
                   100 - 100.0 * matches_for(league) / matches_for(even));
    }
  }
}

void MeasureTuning() {
  absl::PrintF(
      "parameters  matches  Elo  opponent  skewed  runs near  parameters near  "
      "Elo lost\n");
  for (const TuningTrial& trial : std::vector<TuningTrial>{
           {},
           {.has_opponent = true},
           {.is_skewed = true},
           {.elo_at_half_range = 100},
           {.elo_at_half_range = 1000},
           {.elo_at_half_range = 1000, .has_opponent = true},
           {.parameters = 10},
           {.parameters = 10, .matches = 3000}}) {
    const TuningScore score =
        SimulateTuning(trial, trial.parameters > 2 ? 30 : 200);
    absl::PrintF("%10d  %7d %4g  %8d  %6d  %8.0f%%  %14.0f%%  %.0f of %.0f\n",
                 trial.parameters, trial.matches, trial.elo_at_half_range,
                 trial.has_opponent, trial.is_skewed, 100 * score.runs_near,
                 100 * score.parameters_near, score.mean_elo_lost,
                 score.mean_elo_lost_at_start);
  }
}

}  // namespace
}  // namespace botarena::test

int main() {
  botarena::test::MeasureLeagues();
  botarena::test::MeasureTuning();
}
