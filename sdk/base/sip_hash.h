// SipHash-2-4, by Aumasson and Bernstein. It is here, and not taken from
// OpenSSL, because uploaded bots link the rules and no other library of ours.
#pragma once

#include <cstdint>

namespace botarena {

// The hash of one word, under a key of two. All are read as little-endian.
uint64_t SipHash(uint64_t key_low, uint64_t key_high, uint64_t word);

}  // namespace botarena
