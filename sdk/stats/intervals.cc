#include "sdk/stats/intervals.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace botarena {
namespace {

// The 97.5th percentile of Student's t, to within 0.001.
double StudentQuantile(size_t degrees) {
  constexpr double kFirst[] = {12.7062, 4.3027, 3.1824, 2.7764,
                               2.5706,  2.4469, 2.3646};
  if (degrees <= std::size(kFirst)) return kFirst[degrees - 1];
  // The Cornish-Fisher expansion about the normal distribution.
  const double x = 1.0 / static_cast<double>(degrees);
  return kZ95 + x * (2.37227 + x * (2.82250 + x * 2.55585));
}

}  // namespace

Interval MeanInterval(absl::Span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean =
      std::accumulate(values.begin(), values.end(), 0.0) / std::max(count, 1.0);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return MeanInterval(values.size(), mean, squares);
}

Interval MeanInterval(size_t count, double mean, double squares) {
  const auto values = static_cast<double>(count);
  const double reach = count < 2
                           ? std::numeric_limits<double>::infinity()
                           : StudentQuantile(count - 1) *
                                 std::sqrt(squares / (values - 1) / values);
  return {mean, mean - reach, mean + reach};
}

Interval WilsonInterval(double successes, int trials) {
  if (trials <= 0) return {0, 0, 1};
  constexpr double kZSquared = kZ95 * kZ95;
  const double share = std::clamp(successes / trials, 0.0, 1.0);
  const double middle = (share * trials + kZSquared / 2) / (trials + kZSquared);
  const double reach = kZ95 / (trials + kZSquared) *
                       std::sqrt(trials * share * (1 - share) + kZSquared / 4);
  return {share, std::clamp(middle - reach, 0.0, share),
          std::clamp(middle + reach, share, 1.0)};
}

}  // namespace botarena
