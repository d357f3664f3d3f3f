// SHA-256.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace botarena {

// In 64 hex digits.
std::string Sha256(absl::string_view bytes);

}  // namespace botarena
