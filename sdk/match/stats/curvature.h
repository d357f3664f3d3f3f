// The linear algebra behind the Bradley-Terry fit.
#pragma once

#include <cstddef>
#include <vector>

namespace botarena::stats {

// The games between two players, as a fit sees them.
struct Link {
  int first;
  int second;
  double games;
  // That `first` wins one.
  double chance;

  // With which these games fix the difference of the two.
  double precision() const { return games * chance * (1 - chance); }
};

// The precision matrix of the players' strengths: the Laplacian of the links,
// plus the prior's precision on the diagonal.
class Curvature {
 public:
  // Up to this many players, Covariance inverts the matrix exactly.
  static constexpr size_t kMaxGroups = 500;

  Curvature(size_t players, double prior_precision, std::vector<Link> links);

  // The x for which this matrix times x is `target`, closely enough for one of
  // Newton's steps.
  std::vector<double> Solve(std::vector<double> target) const;

  double prior_precision() const { return prior_precision_; }
  const std::vector<Link>& links() const { return links_; }
  const std::vector<double>& diagonal() const { return diagonal_; }

 private:
  std::vector<double> Times(const std::vector<double>& x) const;
  std::vector<double> OverDiagonal(std::vector<double> x) const;

  double prior_precision_;
  std::vector<Link> links_;
  std::vector<double> diagonal_;
};

}  // namespace botarena::stats
