// A set of a stage's ingots, by their numbers.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace botarena::cluclu {

inline constexpr int kMaxIngots = 256;

class IngotSet {
 public:
  bool Has(unsigned ingot) const {
    return words_[ingot / 64] >> ingot % 64 & 1;
  }
  void Add(unsigned ingot) { words_[ingot / 64] |= Bit(ingot); }
  void Remove(unsigned ingot) { words_[ingot / 64] &= ~Bit(ingot); }

  bool empty() const { return *this == IngotSet(); }
  int size() const {
    int count = 0;
    for (const uint64_t word : words_) count += std::popcount(word);
    return count;
  }

  // A hash that is the same on every host. Its high bits are the well mixed
  // ones.
  uint64_t Digest() const {
    uint64_t digest = 0;
    for (const uint64_t word : words_) {
      digest = (std::rotl(digest, 29) ^ word) * 0x9E3779B97F4A7C15;
    }
    return digest;
  }

  friend IngotSet operator&(IngotSet a, const IngotSet& b) {
    for (int i = 0; i < kWords; ++i) a.words_[i] &= b.words_[i];
    return a;
  }

  friend bool operator==(const IngotSet& a, const IngotSet& b) {
    uint64_t difference = 0;
    for (int i = 0; i < kWords; ++i) difference |= a.words_[i] ^ b.words_[i];
    return difference == 0;
  }

 private:
  static constexpr int kWords = kMaxIngots / 64;

  static uint64_t Bit(unsigned ingot) { return uint64_t{1} << ingot % 64; }

  std::array<uint64_t, kWords> words_ = {};
};

}  // namespace botarena::cluclu
