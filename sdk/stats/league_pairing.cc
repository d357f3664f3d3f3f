#include "sdk/stats/league_pairing.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace botarena {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// In logits. It is narrower than the ratings' own prior, so that an unbeaten
// player still meets the others.
constexpr double kPairingPrior = 2;
// How many places apart two players may be for their order to be in doubt.
constexpr int kNeighbours = 3;

double WinChance(double lead) { return 1 / (1 + std::exp(-lead)); }

// Takes Newton's steps towards the likeliest strengths. Returns their
// covariance.
MatrixXd Refit(const std::vector<std::vector<double>>& points,
               Eigen::Ref<VectorXd> strengths) {
  const auto count = strengths.size();
  const double prior = 1 / (kPairingPrior * kPairingPrior);
  while (true) {
    MatrixXd precision = prior * MatrixXd::Identity(count, count);
    VectorXd slope = -prior * strengths;
    for (int a = 0; a < count; ++a) {
      for (int b = 0; b < count; ++b) {
        const double met = points[a][b] + points[b][a];
        const double chance = WinChance(strengths[a] - strengths[b]);
        slope[a] += points[a][b] - met * chance;
        precision(a, a) += met * chance * (1 - chance);
        precision(a, b) -= met * chance * (1 - chance);
      }
    }
    const Eigen::LLT<MatrixXd> factors(precision);
    const VectorXd step = factors.solve(slope);
    const double length = step.lpNorm<Eigen::Infinity>();
    strengths += step / std::max(2 * length, 1.0);
    if (length < 0.1) return factors.solve(MatrixXd::Identity(count, count));
  }
}

// For each pair, how much one more result would lessen the doubt about the
// order of all neighbours.
MatrixXd ValueOfResults(const VectorXd& strengths, const MatrixXd& covariance) {
  const auto count = strengths.size();
  const auto variance = [&covariance](int a, int b) {
    return covariance(a, a) + covariance(b, b) - 2 * covariance(a, b);
  };
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int it) { return strengths[it]; });
  MatrixXd values = MatrixXd::Zero(count, count);
  for (int place = 0; place < count; ++place) {
    for (int next = place + 1; next <= place + kNeighbours && next < count;
         ++next) {
      const int a = order[place];
      const int b = order[next];
      const double lead = strengths[b] - strengths[a];
      const double doubt = std::exp(-lead * lead / variance(a, b) / 4);
      const VectorXd link = covariance.col(a) - covariance.col(b);
      values.array() += (link.replicate(1, count).rowwise() - link.transpose())
                            .array()
                            .square() *
                        (doubt / variance(a, b));
    }
  }
  for (int a = 0; a < count; ++a) {
    for (int b = 0; b < count; ++b) {
      const double chance = WinChance(strengths[a] - strengths[b]);
      values(a, b) /= 1 / (chance * (1 - chance)) + variance(a, b);
    }
  }
  return values;
}

}  // namespace

void LeaguePairing::Add(const PairTotal& total) {
  if (total.first == total.second) return;
  points_[total.first][total.second] += total.wins + total.ties / 2.0;
  points_[total.second][total.first] += total.losses + total.ties / 2.0;
}

std::vector<int> LeaguePairing::ChooseTable(int seats, Random& random) {
  const auto count = std::ssize(strengths_);
  Eigen::Map<VectorXd> strengths(strengths_.data(), count);
  const MatrixXd covariance = Refit(points_, strengths);
  const MatrixXd values = ValueOfResults(strengths, covariance);
  // Shuffled, so that no tie is decided by the order of the list.
  std::vector<int> waiting = random.ShuffledIndices(count);
  VectorXd worth = values.rowwise().maxCoeff();
  // A player who has met nobody comes first.
  for (int player = 0; player < count; ++player) {
    const auto has_met = [&](int other) {
      return points_[player][other] + points_[other][player] > 0;
    };
    if (std::ranges::none_of(waiting, has_met)) worth[player] = HUGE_VAL;
  }
  std::vector<int> table;
  while (std::ssize(table) < seats) {
    const auto best = std::ranges::max_element(
        waiting, {}, [&worth](int player) { return worth[player]; });
    if (table.empty()) worth.setZero();
    worth += values.col(*best);
    table.push_back(*best);
    waiting.erase(best);
  }
  return table;
}

}  // namespace botarena
