#include "server/support/secrets.h"

#include <openssl/rand.h>

#include <cstdlib>
#include <string_view>

#include "server/support/log.h"

namespace botarena::server {
namespace {

void FillRandom(void* bytes, int count) {
  if (RAND_bytes(static_cast<unsigned char*>(bytes), count) != 1) {
    Log(Severity::kError, "the system gives no random numbers");
    std::abort();
  }
}

std::string RandomWord(int length) {
  // Without i, l, o and u, which are misread.
  constexpr std::string_view kAlphabet = "0123456789abcdefghjkmnpqrstvwxyz";
  std::string word(length, '\0');
  FillRandom(word.data(), length);
  for (char& letter : word) letter = kAlphabet[letter & 31];
  return word;
}

}  // namespace

int64_t SecretSeed() {
  int64_t seed = 0;
  FillRandom(&seed, sizeof seed);
  return seed;
}

std::string NewToken() { return RandomWord(32); }

std::string NewId() { return RandomWord(12); }

}  // namespace botarena::server
