#include "sdk/match/stats/curvature.h"

#include <numeric>
#include <utility>

#include "sdk/match/stats/matrix.h"

namespace botarena::stats {
namespace {

// Solve stops when the squared residual has shrunk by this factor.
constexpr double kResidualShrink = 1e-5;
constexpr int kMaxIterations = 1000;

}  // namespace

Curvature::Curvature(size_t players, double prior_precision,
                     std::vector<Link> links)
    : prior_precision_(prior_precision),
      links_(std::move(links)),
      diagonal_(players, prior_precision) {
  for (const Link& link : links_) {
    diagonal_[link.first] += link.precision();
    diagonal_[link.second] += link.precision();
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

Vector Curvature::Times(const Vector& x) const {
  Vector product = x;
  for (size_t i = 0; i < x.size(); ++i) product[i] *= diagonal_[i];
  for (const Link& link : links_) {
    const double precision = link.precision();
    product[link.first] -= precision * x[link.second];
    product[link.second] -= precision * x[link.first];
  }
  return product;
}

Vector Curvature::OverDiagonal(Vector x) const {
  for (size_t i = 0; i < x.size(); ++i) x[i] /= diagonal_[i];
  return x;
}

}  // namespace botarena::stats
