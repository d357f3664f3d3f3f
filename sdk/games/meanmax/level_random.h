// The random numbers of a Mean Max level.
#pragma once

#include <cstdint>
#include <variant>

#include "sdk/base/random.h"

namespace botarena::meanmax {

// The generator that java.util.Random specifies, which the official referee
// draws its levels from.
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

// The classic generator is JavaRandom, whose state a bot can work out from the
// first positions that it sees.
class LevelRandom {
 public:
  LevelRandom(int64_t seed, Generator generator) : source_(JavaRandom(seed)) {
    if (generator == Generator::kSecure) source_ = Random(seed, generator);
  }

  // From 0 to `count` - 1. `count` must not be a power of two.
  int Below(int count) {
    return std::visit([&](auto& source) { return source.Below(count); },
                      source_);
  }

  // At least 0 and under 1.
  double Fraction() {
    return std::visit([](auto& source) { return source.Fraction(); }, source_);
  }

  // Stands for the seed and the place in its stream, in a state's hash.
  uint64_t Fingerprint() const {
    if (const auto* java = std::get_if<JavaRandom>(&source_))
      return java->state();
    Random copy = std::get<Random>(source_);
    return copy.Next();
  }

 private:
  std::variant<JavaRandom, Random> source_;
};

}  // namespace botarena::meanmax
