// The hash of a game's state, as stored in records.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "sdk/base/random.h"

namespace botarena {

// Takes each value as 64 bits, so the hash is the same on every host. It must
// never change. It detects accidents, and is no defence against forgery.
class Hasher {
 public:
  template <typename... Values>
  void Add(Values... values) {
    ((hash_ = Scramble(hash_ + 0x9E3779B97F4A7C15 + Bits(values))), ...);
  }

  uint64_t hash() const { return hash_; }

 private:
  static uint64_t Bits(double value) { return std::bit_cast<uint64_t>(value); }
  // Whether a char is signed depends on the host.
  static uint64_t Bits(char value) { return static_cast<uint8_t>(value); }
  static uint64_t Bits(std::integral auto value) {
    return static_cast<uint64_t>(value);
  }

  uint64_t hash_ = 0;
};

}  // namespace botarena
