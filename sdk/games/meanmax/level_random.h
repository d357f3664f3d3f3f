// The random numbers of a Mean Max level.
#pragma once

#include <cstdint>
#include <variant>

#include "sdk/games/meanmax/java_random.h"
#include "sdk/games/support/random.h"

namespace botarena::meanmax {

// Here the classic generator is the official referee's, whose state a bot can
// work out from the first positions that it sees.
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
