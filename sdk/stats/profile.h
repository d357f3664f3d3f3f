// The intervals of a Bradley-Terry fit.
#pragma once

#include <vector>

#include "sdk/stats/precision_matrix.h"

namespace botarena::stats {

// How far a 95% interval extends from a strength, in logits. Both are positive.
struct Reach {
  double down;
  double up;
};

// For each player of a fit, how far its distance from the well-known players
// can change before the log-posterior has dropped by 1.92. The other players
// give way in the proportions that are best for a small change.
std::vector<Reach> ProfileReaches(const PrecisionMatrix& precisions,
                                  const std::vector<double>& strengths);

// From the precisions alone, for the distance from the mean of all players.
std::vector<Reach> SymmetricReaches(const PrecisionMatrix& precisions,
                                    const std::vector<double>& strengths);

}  // namespace botarena::stats
