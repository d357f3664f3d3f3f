// Random numbers that are the same on every host and in every release.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "sdk/base/sip_hash.h"

namespace botarena {

// SplitMix64's finaliser: a bijection in which each bit stirs all others.
constexpr uint64_t Scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

// How a seed becomes a stream of numbers.
enum class Generator {
  // SplitMix64, which is quick. One full output predicts all the others.
  kClassic,
  // SipHash of a counter, keyed by the seed. Its numbers tell nothing of each
  // other, short of trying every seed.
  kSecure,
};

// Levels are generated with it, so its output must never change.
class Random {
 public:
  explicit Random(int64_t seed, Generator generator = Generator::kClassic)
      : generator_(generator), seed_(static_cast<uint64_t>(seed)) {}

  uint64_t Next() {
    return generator_ == Generator::kSecure
               ? SipHash(seed_, 0, drawn_++)
               : Scramble(state_ += 0x9E3779B97F4A7C15);
  }

  // From 0 to `count` - 1.
  int Below(size_t count) {
    return static_cast<int>(((Next() >> 32) * count) >> 32);
  }

  // From `low` to `high`, both included.
  int Between(int low, int high) { return low + Below(high - low + 1); }

  // At least 0 and under 1.
  double Fraction() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

  template <typename Items>
  const auto& Pick(const Items& items) {
    return items[Below(items.size())];
  }

  template <typename Items>
  void Shuffle(Items& items) {
    for (size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[Below(left)]);
    }
  }

  std::vector<int> ShuffledIndices(size_t count) {
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    Shuffle(indices);
    return indices;
  }

 private:
  Generator generator_;
  uint64_t seed_;
  // The secure generator's counter.
  uint64_t drawn_ = 0;
  // The classic generator's state.
  uint64_t state_ = Scramble(seed_);
};

}  // namespace botarena
