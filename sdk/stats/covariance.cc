#include "sdk/stats/covariance.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace botarena::stats {
namespace {

// The variance of a strength that is known to about 100 points. Players who are
// known better count about alike in the reference.
constexpr double kWellMeasured = 1.0 / 3;
// The weights and the variances depend on each other, and settle in as many
// rounds.
constexpr int kReweightings = 5;

// The lower triangle of the precision matrix, when each group moves as one.
Eigen::MatrixXd PrecisionOfGroups(const PrecisionMatrix& precisions,
                                  const std::vector<size_t>& group_of,
                                  size_t groups) {
  Eigen::MatrixXd precision = Eigen::MatrixXd::Zero(groups, groups);
  for (const size_t group : group_of) {
    precision(group, group) += precisions.prior_precision();
  }
  for (const Link& link : precisions.links()) {
    const auto [lower, higher] =
        std::minmax(group_of[link.first], group_of[link.second]);
    if (lower == higher) continue;
    precision(lower, lower) += link.precision();
    precision(higher, higher) += link.precision();
    precision(higher, lower) -= link.precision();
  }
  return precision;
}

}  // namespace

std::vector<size_t> GroupByStrength(const Vector& strengths,
                                    EqualStrengths equals) {
  const size_t players = strengths.size();
  std::vector<size_t> group_of(players);
  if (players <= PrecisionMatrix::kMaxGroups) {
    std::iota(group_of.begin(), group_of.end(), 0);
    return group_of;
  }
  std::vector<std::pair<double, size_t>> order;
  for (const double strength : strengths) {
    // Rounded, so that the fit's last digits do not decide between equals.
    order.emplace_back(std::round(strength * 1e4), order.size());
  }
  std::ranges::sort(order);
  size_t group = 0;
  for (size_t place = 1; place < players; ++place) {
    if (place * PrecisionMatrix::kMaxGroups / players > group &&
        (equals == EqualStrengths::kSplit ||
         order[place].first != order[place - 1].first)) {
      ++group;
    }
    group_of[order[place].second] = group;
  }
  return group_of;
}

Covariance::Covariance(const PrecisionMatrix& precisions,
                       std::vector<size_t> group_of)
    : group_of_(std::move(group_of)) {
  const size_t groups = std::ranges::max(group_of_) + 1;
  groups_ = PrecisionOfGroups(precisions, group_of_, groups)
                .llt()
                .solve(Eigen::MatrixXd::Identity(groups, groups));

  sizes_.setZero(groups);
  Vector pooled(groups);
  for (size_t i = 0; i < group_of_.size(); ++i) {
    ++sizes_[group_of_[i]];
    pooled[group_of_[i]] += precisions.diagonal()[i];
  }
  for (size_t i = 0; i < group_of_.size(); ++i) {
    within_group_.push_back(1 / precisions.diagonal()[i] -
                            1 / pooled[group_of_[i]]);
  }
  SetReference(sizes_ / sizes_.sum());
}

void Covariance::MeasureFromWellKnownPlayers() {
  Eigen::ArrayXd weights = sizes_ / sizes_.sum();
  for (int round = 0; round < kReweightings && sizes_.size() > 1; ++round) {
    // Measured from the others alone, or weight would earn more weight.
    const Eigen::ArrayXd variances =
        group_variances_.array() / (1 - weights).square();
    weights = sizes_.array() / (variances + kWellMeasured).square();
    weights /= weights.sum();
    SetReference(weights);
  }
}

void Covariance::SetReference(const Eigen::VectorXd& weights) {
  with_reference_ = groups_ * weights;
  group_variances_ = ((groups_.diagonal() - 2 * with_reference_).array() +
                      with_reference_.dot(weights))
                         .max(0);
}

}  // namespace botarena::stats
