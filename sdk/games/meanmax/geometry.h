// Plane geometry. Here and in all of Mean Max's rules, the order of operations
// is the official referee's: regrouping a formula changes how matches end.
#pragma once

#include <cmath>
#include <cstdint>

namespace botarena::meanmax {

// Lengths and impulses up to this count as none.
inline constexpr double kEpsilon = 0.00001;

struct Vec {
  double x = 0;
  double y = 0;

  bool operator==(const Vec&) const = default;
};

inline constexpr Vec kCentre = {0, 0};

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec operator*(Vec a, double k) { return {a.x * k, a.y * k}; }
constexpr double Dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }

inline double Length(Vec a) { return std::sqrt(Dot(a, a)); }
inline double Distance(Vec a, Vec b) { return Length(a - b); }

// As std::lround, which is several times slower: halves go away from zero. As
// in Java, what is not a number becomes 0.
inline int64_t Round(double value) {
  constexpr double kJustUnderHalf = 0x1.fffffffffffffp-2;
  if (std::isnan(value)) return 0;
  return static_cast<int64_t>(value + std::copysign(kJustUnderHalf, value));
}

inline Vec Round(Vec a) {
  return {static_cast<double>(Round(a.x)), static_cast<double>(Round(a.y))};
}

}  // namespace botarena::meanmax
