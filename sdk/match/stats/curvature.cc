#include "sdk/match/stats/curvature.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace botarena::stats {
namespace {

using Vector = std::vector<double>;
// Row i holds columns 0 to i.
using Triangle = std::vector<Vector>;

// Solve stops when the squared residual has shrunk by this factor.
constexpr double kResidualShrink = 1e-5;
constexpr int kMaxIterations = 1000;

double Dot(const Vector& a, const Vector& b, size_t from, size_t to) {
  return std::transform_reduce(a.data() + from, a.data() + to, b.data() + from,
                               0.0);
}

double Dot(const Vector& a, const Vector& b) { return Dot(a, b, 0, a.size()); }

// Replaces a positive definite matrix by its Cholesky factor.
void Factorise(Triangle& rows) {
  for (size_t i = 0; i < rows.size(); ++i) {
    for (size_t j = 0; j <= i; ++j) {
      const double rest = rows[i][j] - Dot(rows[i], rows[j], 0, j);
      rows[i][j] = j == i ? std::sqrt(rest) : rest / rows[j][j];
    }
  }
}

Vector DiagonalOfInverse(Triangle matrix) {
  Factorise(matrix);
  Vector diagonal;
  // Of the factor's inverse.
  Vector column(matrix.size());
  for (size_t j = 0; j < matrix.size(); ++j) {
    for (size_t i = j; i < matrix.size(); ++i) {
      column[i] =
          ((i == j ? 1 : 0) - Dot(matrix[i], column, j, i)) / matrix[i][i];
    }
    diagonal.push_back(Dot(column, column, j, column.size()));
  }
  return diagonal;
}

// Each player's group, when they are cut into `groups` in order of strength.
std::vector<size_t> GroupByStrength(const Vector& strengths, size_t groups) {
  std::vector<std::pair<double, size_t>> order;
  for (const double strength : strengths) {
    // Rounded, so that the fit's last digits do not decide between equals.
    order.emplace_back(std::round(strength * 1e4), order.size());
  }
  std::ranges::sort(order);
  std::vector<size_t> group_of(order.size());
  for (size_t place = 0; place < order.size(); ++place) {
    group_of[order[place].second] = place * groups / order.size();
  }
  return group_of;
}

}  // namespace

Curvature::Curvature(size_t players, double prior_precision,
                     std::vector<Link> links)
    : prior_precision_(prior_precision),
      links_(std::move(links)),
      diagonal_(players, prior_precision) {
  for (const Link& link : links_) {
    diagonal_[link.first] += link.precision;
    diagonal_[link.second] += link.precision;
  }
}

// Conjugate gradients, preconditioned by the diagonal.
Vector Curvature::Solve(Vector target) const {
  Vector residual = std::move(target);
  Vector x(residual.size());
  Vector direction = OverDiagonal(residual);
  double error = Dot(residual, direction);
  const double enough = error * kResidualShrink;
  for (int round = 0; round < kMaxIterations && error > enough; ++round) {
    const Vector image = Times(direction);
    const double length = error / Dot(direction, image);
    for (size_t i = 0; i < x.size(); ++i) {
      x[i] += length * direction[i];
      residual[i] -= length * image[i];
    }
    const Vector scaled = OverDiagonal(residual);
    const double last_error = std::exchange(error, Dot(residual, scaled));
    for (size_t i = 0; i < x.size(); ++i) {
      direction[i] = scaled[i] + error / last_error * direction[i];
    }
  }
  // Only the prior resists a shift of all players, so the residual hardly shows
  // an error in that direction. It is taken out exactly.
  const double shift = std::accumulate(residual.begin(), residual.end(), 0.0) /
                       (prior_precision_ * static_cast<double>(x.size()));
  for (double& value : x) value += shift;
  return x;
}

Vector Curvature::CentredVariances(const Vector& strengths) const {
  const size_t players = diagonal_.size();
  const size_t groups = std::min(players, kMaxGroups);
  const std::vector<size_t> group_of = GroupByStrength(strengths, groups);

  Triangle between;
  while (between.size() < groups) between.emplace_back(between.size() + 1);
  Vector pooled(groups);
  for (size_t i = 0; i < players; ++i) {
    between[group_of[i]].back() += prior_precision_;
    pooled[group_of[i]] += diagonal_[i];
  }
  for (const Link& link : links_) {
    const auto [lower, higher] =
        std::minmax(group_of[link.first], group_of[link.second]);
    if (lower == higher) continue;
    between[lower].back() += link.precision;
    between[higher].back() += link.precision;
    between[higher][lower] -= link.precision;
  }

  const Vector of_group = DiagonalOfInverse(std::move(between));
  // No result says anything about the mean, so its variance is the prior's.
  const double of_mean = 1 / (prior_precision_ * static_cast<double>(players));
  Vector variances;
  for (size_t i = 0; i < players; ++i) {
    const double within = 1 / diagonal_[i] - 1 / pooled[group_of[i]];
    variances.push_back(std::max(of_group[group_of[i]] - of_mean, 0.0) +
                        within);
  }
  return variances;
}

Vector Curvature::Times(const Vector& x) const {
  Vector product = x;
  for (size_t i = 0; i < x.size(); ++i) product[i] *= diagonal_[i];
  for (const auto& [first, second, precision] : links_) {
    product[first] -= precision * x[second];
    product[second] -= precision * x[first];
  }
  return product;
}

Vector Curvature::OverDiagonal(Vector x) const {
  for (size_t i = 0; i < x.size(); ++i) x[i] /= diagonal_[i];
  return x;
}

}  // namespace botarena::stats
