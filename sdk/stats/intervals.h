// 95% intervals for a sample whose size was fixed in advance.
#pragma once

#include "absl/types/span.h"

namespace botarena {

// Standard deviations from the middle of a 95% interval to either end.
inline constexpr double kZ95 = 1.959963984540054;

struct Interval {
  double estimate = 0;
  double low = 0;
  double high = 0;
};

// Student's interval of the mean. With under two values its ends are infinite.
Interval MeanInterval(absl::Span<const double> values);
// The same from the sum of the squares of their distances from their mean.
Interval MeanInterval(size_t count, double mean, double squares);

// Wilson's interval of a share, from 0 to 1. A tie may count as half a success.
Interval WilsonInterval(double successes, int trials);

}  // namespace botarena
