// How the players' strengths vary together, to second order.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <vector>

#include "sdk/stats/precision_matrix.h"

namespace botarena::stats {

// Whether players of equal strength may fall into different groups, which gives
// them different variances.
enum class EqualStrengths { kTogether, kSplit };

// Each player's group, numbered from 0. Up to PrecisionMatrix::kMaxGroups
// players are each alone; more are grouped with their neighbours in strength.
std::vector<size_t> GroupByStrength(const Vector& strengths,
                                    EqualStrengths equals);

// Results fix only differences, so a strength is measured from a reference,
// which is at first the mean of all players. A player's variance is that of its
// group, plus its own within the group.
class Covariance {
 public:
  Covariance(const PrecisionMatrix& precisions, std::vector<size_t> group_of);

  // Makes the reference a weighted mean, in which the well-measured players
  // count about alike. Those who always win or always lose could be anywhere,
  // and hardly count.
  void MeasureFromWellKnownPlayers();

  // The variance of the player's distance from the reference.
  double Variance(int player) const {
    return group_variances_[group_of_[player]] + within_group_[player];
  }

  // The covariance of that distance with the strength of `other`, up to a term
  // that is the same for every `other`.
  double Between(int player, int other) const {
    return groups_(group_of_[other], group_of_[player]) -
           with_reference_[group_of_[other]] +
           (other == player ? within_group_[player] : 0);
  }

 private:
  // Makes the reference the mean of the groups with these weights, which sum
  // to 1.
  void SetReference(const Eigen::VectorXd& weights);

  // By player.
  std::vector<size_t> group_of_;
  Vector within_group_;
  // By group: the players in it, the covariances with each other and with the
  // reference, and the variance of the distance from it.
  Eigen::VectorXd sizes_;
  Eigen::MatrixXd groups_;
  Eigen::VectorXd with_reference_;
  Eigen::VectorXd group_variances_;
};

}  // namespace botarena::stats
