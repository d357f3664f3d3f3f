// The linear algebra behind the Bradley-Terry fit.
#pragma once

#include <cstddef>
#include <vector>

namespace botarena::stats {

using Vector = std::vector<double>;

// The games between two players, as a fit sees them.
struct Link {
  int first;
  int second;
  double games;
  // The chance that `first` wins a game.
  double chance;

  // How precisely these games fix the difference in strength.
  double precision() const { return games * chance * (1 - chance); }
};

// The precision matrix of the players' strengths: the Laplacian of the links,
// plus the prior's precision on the diagonal.
class PrecisionMatrix {
 public:
  // Up to this many players, Covariance inverts the matrix exactly.
  static constexpr size_t kMaxGroups = 500;

  // `links` are sorted by `first` and then by `second`, which is the greater.
  PrecisionMatrix(size_t players, double prior_precision,
                  std::vector<Link> links);

  // The x for which this matrix times x is `target`, closely enough for one of
  // Newton's steps.
  Vector Solve(const Vector& target) const;

  double prior_precision() const { return prior_precision_; }
  const std::vector<Link>& links() const { return links_; }
  const Vector& diagonal() const { return diagonal_; }

 private:
  double prior_precision_;
  std::vector<Link> links_;
  Vector diagonal_;
};

}  // namespace botarena::stats
