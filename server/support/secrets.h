// Values that nobody can guess, from OpenSSL's generator.
#pragma once

#include <cstdint>
#include <string>

namespace botarena::server {

int64_t SecretSeed();

// 160 bits, as letters and digits.
std::string NewToken();

// 60 bits, as 12 letters and digits. Knowing an unlisted match's id is what
// lets someone see it.
std::string NewId();

}  // namespace botarena::server
