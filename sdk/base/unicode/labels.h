// Compares names as people mean them.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace botarena {

// The same for texts that differ only in letter case, in spacing, or in how
// their accents are encoded.
std::string FoldLabel(absl::string_view label);

}  // namespace botarena
