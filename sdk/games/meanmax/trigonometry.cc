#include "sdk/games/meanmax/trigonometry.h"

#include <array>

namespace botarena::meanmax {
namespace {

// A "double-double": the exact sum of two doubles, of which `high` is the
// nearest double to that sum.
struct Wide {
  double high = 0;
  double low = 0;
};

// Knuth's sum without error.
constexpr Wide Sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

// Two halves of 26 bits, whose products are exact.
constexpr Wide Split(double a) {
  const double scaled = a * (0x1p27 + 1);
  const double high = scaled - (scaled - a);
  return {high, a - high};
}

// Dekker's product without error.
constexpr Wide Product(double a, double b) {
  const double product = a * b;
  const auto [a1, a2] = Split(a);
  const auto [b1, b2] = Split(b);
  return {product, (a1 * b1 - product) + a1 * b2 + a2 * b1 + a2 * b2};
}

constexpr Wide operator+(Wide a, Wide b) {
  const Wide sum = Sum(a.high, b.high);
  return Sum(sum.high, sum.low + (a.low + b.low));
}

constexpr Wide operator*(Wide a, Wide b) {
  const Wide product = Product(a.high, b.high);
  return Sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr Wide operator/(Wide a, double divisor) {
  const double quotient = a.high / divisor;
  return Sum(quotient, (a + Product(-quotient, divisor)).high / divisor);
}

// Up to pi / 4, the first term left out is below 2^-107.
constexpr int kPowers = 28;

// The Taylor coefficients by power: even for the cosine, odd for the sine.
constexpr std::array<Wide, kPowers> kTaylor = [] {
  std::array<Wide, kPowers> terms = {Wide{1}, Wide{1}};
  for (int n = 2; n < kPowers; ++n) terms[n] = terms[n - 2] / (-n * (n - 1));
  return terms;
}();

// Pi / 2 as the sum of three doubles.
constexpr std::array kQuarterTurn = {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54,
                                     -0x1.f1976b7ed8fbcp-110};

}  // namespace

Vec UnitVector(double angle) {
  const int64_t quarters = Round(angle / kQuarterTurn[0]);
  Wide rest = {angle};
  for (const double part : kQuarterTurn) {
    rest = rest + Product(part, static_cast<double>(-quarters));
  }

  const Wide square = rest * rest;
  Wide cosine;
  Wide sine_over_rest;
  for (int power = kPowers - 2; power >= 0; power -= 2) {
    cosine = cosine * square + kTaylor[power];
    sine_over_rest = sine_over_rest * square + kTaylor[power + 1];
  }

  Vec unit = {cosine.high, (sine_over_rest * rest).high};
  for (int i = 0; i < quarters; ++i) unit = {-unit.y, unit.x};
  return unit;
}

}  // namespace botarena::meanmax
