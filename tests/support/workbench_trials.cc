#include "tests/support/workbench_trials.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sdk/stats/league_pairing.h"
#include "sdk/stats/tuner.h"

namespace botarena::test {
namespace {

constexpr int kLeaguePlayers = 10;

// With this noise, two players' chances follow Bradley and Terry.
double Performance(double elo, Random& random) {
  return elo / kEloPerLogit - std::log(-std::log(random.Fraction()));
}

// Every table once, in a random order.
std::vector<std::vector<int>> AllTables(int seats, Random& random) {
  std::vector<std::vector<int>> tables;
  for (const int set : random.ShuffledIndices(1 << kLeaguePlayers)) {
    std::vector<int> table;
    for (int player = 0; player < kLeaguePlayers; ++player) {
      if (set >> player & 1) table.push_back(player);
    }
    if (std::ssize(table) == seats) tables.push_back(table);
  }
  return tables;
}

double CountWrongPairs(const std::vector<PairTotal>& totals, int seats) {
  const std::vector<Strength> fit =
      FitStrengthsByCurvature(kLeaguePlayers, totals, seats);
  double wrong = 0;
  for (int a = 0; a < kLeaguePlayers; ++a) {
    for (int b = 0; b < a; ++b) {
      const double lead = fit[a].rating - fit[b].rating;
      wrong += std::abs(lead) < 1e-3 ? 0.5 : lead < 0;
    }
  }
  return wrong;
}

double EloLost(const TuningTrial& trial, const Tuner::Point& point,
               const Tuner::Point& optimum) {
  double lost = 0;
  for (size_t i = 0; i < point.size(); ++i) {
    double off = point[i] - optimum[i];
    if (trial.is_skewed) {
      if (i % 2 == 1) off += 0.5 * (point[i - 1] - optimum[i - 1]);
      off *= off > 0 ? 1.4 : 0.7;
    }
    lost += 4 * trial.elo_at_half_range * off * off;
  }
  return lost;
}

}  // namespace

std::vector<double> WrongPairs(Pairing pairing, int seats, double gap,
                               int matches, int step, int runs) {
  std::vector<double> wrong(matches / step);
  for (int run = 0; run < runs; ++run) {
    Random random(run);
    LeaguePairing league(kLeaguePlayers);
    const std::vector<std::vector<int>> tables = AllTables(seats, random);
    std::vector<PairTotal> totals;
    for (int match = 1; match <= matches; ++match) {
      const std::vector<int> table = pairing == Pairing::kLeague
                                         ? league.ChooseTable(seats, random)
                                         : tables[match % tables.size()];
      std::vector<double> played(seats);
      for (int a = 0; a < seats; ++a) {
        played[a] = Performance(gap * table[a], random);
        for (int b = 0; b < a; ++b) {
          totals.push_back({table[a], table[b], played[a] > played[b], 0,
                            played[a] <= played[b]});
          league.Add(totals.back());
        }
      }
      if (match % step == 0)
        wrong[match / step - 1] += CountWrongPairs(totals, seats) / runs;
    }
  }
  return wrong;
}

TuningScore SimulateTuning(const TuningTrial& trial, int runs) {
  TuningScore score;
  for (int run = 0; run < runs; ++run) {
    Random random(1000 + run);
    Tuner::Point optimum(trial.parameters);
    for (double& x : optimum) x = 0.1 + 0.8 * random.Fraction();
    const Tuner::Point start(trial.parameters, 0.5);
    const auto beats = [&](const Tuner::Point& a, const Tuner::Point& b) {
      return Performance(-EloLost(trial, a, optimum), random) >
             Performance(-EloLost(trial, b, optimum), random);
    };
    Tuner tuner(start, run);
    // As in `arena tune`, a fifth of the matches is kept for the comparison.
    for (int played = 0; played < trial.matches * 4 / 5; played += 2) {
      const auto [a, b] = tuner.Propose();
      tuner.Add(a, b,
                trial.has_opponent ? beats(a, start) - beats(b, start)
                                   : beats(a, b) - beats(b, a));
    }
    const Tuner::Point best = tuner.Best();
    int near = 0;
    for (int i = 0; i < trial.parameters; ++i)
      near += std::abs(best[i] - optimum[i]) <= 0.1;
    score.runs_near += (near == trial.parameters ? 1.0 : 0.0) / runs;
    score.parameters_near += 1.0 * near / trial.parameters / runs;
    score.mean_elo_lost += EloLost(trial, best, optimum) / runs;
    score.mean_elo_lost_at_start += EloLost(trial, start, optimum) / runs;
  }
  return score;
}

}  // namespace botarena::test
