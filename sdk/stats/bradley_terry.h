// Ratings for games with several seats. See docs/ratings.md.
#pragma once

#include <vector>

#include "absl/types/span.h"

namespace botarena {

inline constexpr double kCentreRating = 1500;
// What is believed of a player before any result: the standard deviation of
// ratings about the centre. A narrower prior squeezes a wide field until its
// intervals miss.
inline constexpr double kPriorDeviation = 1000;
// 400 / ln 10. A lead of 400 points means odds of ten to one.
inline constexpr double kEloPerLogit = 173.7177927613007;

// How two players, given by their indices, have finished against each other.
struct PairTotal {
  int first = 0;
  int second = 0;
  // Matches in which `first` finished ahead of `second`, level, and behind.
  int wins = 0;
  int ties = 0;
  int losses = 0;
};

// A rating on the Elo scale, with its 95% interval, which need not be
// symmetric.
struct Strength {
  double rating = 0;
  double low = 0;
  double high = 0;

  // The standard error that gives a symmetric interval of this width.
  double deviation() const;
};

// Fits the Bradley-Terry model to the results of matches with `seats` seats.
// The players who have results average kCentreRating, and the others keep the
// prior. An interval follows the likelihood. It is that of the distance from
// the well-measured players, so a player who always wins or always loses widens
// no other's.
//
// A pair may come in either order and any number of times; the order of
// `totals` changes no bit of the answer. A total is ignored if it has a
// negative count, or does not name two different players. `warm_start` is an
// earlier fit by player, of any length. It only saves time.
std::vector<Strength> FitStrengths(int players,
                                   absl::Span<const PairTotal> totals,
                                   int seats,
                                   absl::Span<const Strength> warm_start = {});

// The same ratings, with the symmetric intervals of release 0.1.0. It serves
// only rounds that ended under that release, whose standings must not change.
std::vector<Strength> FitStrengthsByCurvature(
    int players, absl::Span<const PairTotal> totals, int seats);

}  // namespace botarena
