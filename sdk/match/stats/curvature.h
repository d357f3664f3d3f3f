// The linear algebra behind the Bradley-Terry fit.
#pragma once

#include <cstddef>
#include <vector>

namespace botarena::stats {

// The precision with which the results fix the difference of two players.
struct Link {
  int first;
  int second;
  double precision;
};

// The precision matrix of the players' strengths: the Laplacian of the links,
// plus the prior's precision on the diagonal.
class Curvature {
 public:
  // Up to this many players the variances are exact.
  static constexpr size_t kMaxGroups = 500;

  Curvature(size_t players, double prior_precision, std::vector<Link> links);

  // The x for which this matrix times x is `target`, closely enough for one of
  // Newton's steps.
  std::vector<double> Solve(std::vector<double> target) const;

  // The variance of each player's distance from the mean of all. With more than
  // kMaxGroups players, neighbours in `strengths` form groups: a variance is
  // then that of the group, plus that of the player within it.
  std::vector<double> CentredVariances(
      const std::vector<double>& strengths) const;

 private:
  std::vector<double> Times(const std::vector<double>& x) const;
  std::vector<double> OverDiagonal(std::vector<double> x) const;

  double prior_precision_;
  std::vector<Link> links_;
  std::vector<double> diagonal_;
};

}  // namespace botarena::stats
