#include "sdk/stats/precision_matrix.h"

#include <Eigen/IterativeLinearSolvers>
#include <utility>

namespace botarena::stats {

PrecisionMatrix::PrecisionMatrix(size_t players, double prior_precision,
                                 std::vector<Link> links)
    : prior_precision_(prior_precision),
      links_(std::move(links)),
      diagonal_(players, prior_precision) {
  for (const Link& link : links_) {
    diagonal_[link.first] += link.precision();
    diagonal_[link.second] += link.precision();
  }
}

Vector PrecisionMatrix::Solve(const Vector& target) const {
  constexpr double kRelativeResidual = 3e-3;
  const int size = static_cast<int>(diagonal_.size());
  Eigen::SparseMatrix<double> lower(size, size);
  lower.reserve(size + std::ssize(links_));
  auto link = links_.begin();
  for (int column = 0; column < size; ++column) {
    lower.startVec(column);
    lower.insertBack(column, column) = diagonal_[column];
    for (; link != links_.end() && link->first == column; ++link) {
      lower.insertBack(link->second, column) = -link->precision();
    }
  }
  lower.finalize();

  const Eigen::Map<const Eigen::VectorXd> wanted(target.data(), size);
  Eigen::ConjugateGradient<Eigen::SparseMatrix<double>> solver(lower);
  Eigen::VectorXd x = solver.setTolerance(kRelativeResidual).solve(wanted);
  // Only the prior resists a shift of all players, so the residual hardly shows
  // an error in that direction. It is taken out exactly.
  x.array() += wanted.mean() / prior_precision_ - x.mean();
  return {x.begin(), x.end()};
}

}  // namespace botarena::stats
