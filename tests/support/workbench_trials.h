// Seeded simulations of `arena league` and `arena tune`, for tests and
// benchmarks.
#pragma once

#include <cstdint>
#include <vector>

namespace botarena::test {

enum class Pairing { kLeague, kRoundRobin };

// Ten players, `gap` Elo apart, play `matches`. Returns the mean number of
// pairs that are in the wrong order, over `runs`, after each `step` matches.
std::vector<double> WrongPairs(Pairing pairing, int seats, double gap,
                               int matches, int step, int runs);

struct TuningTrial {
  int parameters = 2;
  int matches = 600;
  // What a parameter costs when it is half its range from its best.
  double elo_at_half_range = 300;
  // Each side then meets one fixed opponent, rather than the other side.
  bool has_opponent = false;
  // One side of each peak is four times as steep, and the parameters interact.
  bool is_skewed = false;
};

struct TuningScore {
  // The shares of the runs, and of their parameters, that end within a tenth of
  // the range.
  double runs_near = 0;
  double parameters_near = 0;
  double mean_elo_lost = 0;
  double mean_elo_lost_at_start = 0;
};

TuningScore SimulateTuning(const TuningTrial& trial, int runs);

}  // namespace botarena::test
