#include "sdk/base/random.h"

#include <gmock/gmock.h>

namespace botarena {
namespace {

// As `openssl mac -macopt hexkey:000102...0f -macopt size:8 SIPHASH` gives for
// the bytes 0 to 7.
TEST(SipHash, AgreesWithOpenSsl) {
  EXPECT_EQ(SipHash(0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x0706050403020100),
            0x93F5F5799A932462);
}

TEST(Random, TheSecureStreamIsTheKeyedHashOfACounter) {
  Random random(-3, Generator::kSecure);
  for (uint64_t drawn = 0; drawn < 10; ++drawn) {
    EXPECT_EQ(random.Next(), SipHash(static_cast<uint64_t>(-3), 0, drawn));
  }
}

}  // namespace
}  // namespace botarena
