#include "sdk/base/sip_hash.h"

#include <bit>
#include <initializer_list>

namespace botarena {

uint64_t SipHash(uint64_t key_low, uint64_t key_high, uint64_t word) {
  uint64_t v0 = key_low ^ 0x736F6D6570736575;
  uint64_t v1 = key_high ^ 0x646F72616E646F6D;
  uint64_t v2 = key_low ^ 0x6C7967656E657261;
  uint64_t v3 = key_high ^ 0x7465646279746573;
  const auto mix = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      v0 += v1;
      v2 += v3;
      v1 = std::rotl(v1, 13) ^ v0;
      v3 = std::rotl(v3, 16) ^ v2;
      v0 = std::rotl(v0, 32) + v3;
      v2 += v1;
      v1 = std::rotl(v1, 17) ^ v2;
      v3 = std::rotl(v3, 21) ^ v0;
      v2 = std::rotl(v2, 32);
    }
  };
  // The last block has the message's length in its top byte.
  constexpr uint64_t kLastBlock = uint64_t{sizeof word} << 56;
  for (const uint64_t block : {word, kLastBlock}) {
    v3 ^= block;
    mix(2);
    v0 ^= block;
  }
  v2 ^= 0xFF;
  mix(4);
  return v0 ^ v1 ^ v2 ^ v3;
}

}  // namespace botarena
