// The generator that java.util.Random specifies, which the official referee
// draws its levels from.
#pragma once

#include <cstdint>

namespace botarena::meanmax {

class JavaRandom {
 public:
  explicit JavaRandom(int64_t seed)
      : state_((static_cast<uint64_t>(seed) ^ kMultiplier) & kMask) {}

  // From 0 to `count` - 1. Java treats powers of two differently, so `count`
  // must not be one.
  int Below(int count) {
    constexpr int64_t kRange = int64_t{1} << 31;
    int64_t bits = Draw(31);
    while (bits - bits % count + count > kRange) bits = Draw(31);
    return static_cast<int>(bits % count);
  }

  // At least 0 and under 1.
  double Fraction() {
    const int64_t high = Draw(26);
    return static_cast<double>((high << 27) + Draw(27)) * 0x1p-53;
  }

  uint64_t state() const { return state_; }

 private:
  static constexpr int kStateBits = 48;
  static constexpr uint64_t kMask = (uint64_t{1} << kStateBits) - 1;
  static constexpr uint64_t kMultiplier = 0x5DEECE66D;
  static constexpr uint64_t kIncrement = 11;

  int64_t Draw(int bits) {
    state_ = (state_ * kMultiplier + kIncrement) & kMask;
    return static_cast<int64_t>(state_ >> (kStateBits - bits));
  }

  uint64_t state_;
};

}  // namespace botarena::meanmax
