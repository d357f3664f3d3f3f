#include "sdk/match/stats/covariance.h"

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
Matrix PrecisionOfGroups(const Curvature& curvature,
                         const std::vector<size_t>& group_of, size_t groups) {
  Matrix precision(groups, Vector(groups));
  for (const size_t group : group_of) {
    precision[group][group] += curvature.prior_precision();
  }
  for (const Link& link : curvature.links()) {
    const auto [lower, higher] =
        std::minmax(group_of[link.first], group_of[link.second]);
    if (lower == higher) continue;
    precision[lower][lower] += link.precision();
    precision[higher][higher] += link.precision();
    precision[higher][lower] -= link.precision();
  }
  return precision;
}

Vector SharesOf(Vector amounts) {
  const double total = std::reduce(amounts.begin(), amounts.end());
  for (double& amount : amounts) amount /= total;
  return amounts;
}

}  // namespace

std::vector<size_t> GroupByStrength(const Vector& strengths, Equals equals) {
  const size_t players = strengths.size();
  std::vector<size_t> group_of(players);
  if (players <= Curvature::kMaxGroups) {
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
    if (place * Curvature::kMaxGroups / players > group &&
        (equals == Equals::kSplit ||
         order[place].first != order[place - 1].first)) {
      ++group;
    }
    group_of[order[place].second] = group;
  }
  return group_of;
}

Covariance::Covariance(const Curvature& curvature, std::vector<size_t> group_of)
    : group_of_(std::move(group_of)) {
  const size_t groups = std::ranges::max(group_of_) + 1;
  groups_ = Inverse(PrecisionOfGroups(curvature, group_of_, groups));

  sizes_.resize(groups);
  Vector pooled(groups);
  for (size_t i = 0; i < group_of_.size(); ++i) {
    ++sizes_[group_of_[i]];
    pooled[group_of_[i]] += curvature.diagonal()[i];
  }
  for (size_t i = 0; i < group_of_.size(); ++i) {
    within_group_.push_back(1 / curvature.diagonal()[i] -
                            1 / pooled[group_of_[i]]);
  }
  SetReference(SharesOf(sizes_));
}

void Covariance::MeasureFromWellKnownPlayers() {
  const size_t groups = groups_.size();
  Vector weights = SharesOf(sizes_);
  for (int round = 0; round < kReweightings && groups > 1; ++round) {
    for (size_t group = 0; group < groups; ++group) {
      // Measured from the others alone, or weight would earn more weight.
      const double variance =
          group_variances_[group] / std::pow(1 - weights[group], 2);
      weights[group] = sizes_[group] / std::pow(variance + kWellMeasured, 2);
    }
    weights = SharesOf(std::move(weights));
    SetReference(weights);
  }
}

void Covariance::SetReference(const Vector& weights) {
  with_reference_.clear();
  for (const Vector& row : groups_)
    with_reference_.push_back(Dot(row, weights));
  const double of_reference = Dot(with_reference_, weights);
  group_variances_.clear();
  for (size_t group = 0; group < groups_.size(); ++group) {
    group_variances_.push_back(std::max(
        groups_[group][group] - 2 * with_reference_[group] + of_reference,
        0.0));
  }
}

}  // namespace botarena::stats
