// The `authorization` header, which gRPC and HTTP share.
#pragma once

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace botarena::server {

// Empty unless `authorization` is "Bearer TOKEN".
inline std::string TokenIn(absl::string_view authorization) {
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return "";
  return std::string(
      absl::StripAsciiWhitespace(authorization.substr(kScheme.size())));
}

}  // namespace botarena::server
