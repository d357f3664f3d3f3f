// The credentials of a gRPC or HTTP call. Its address is never one of them.
#pragma once

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace botarena::server {

// Each is empty if the call had none.
struct Caller {
  // From `authorization: Bearer`.
  std::string token;
  // From `arena-key`. See Config::IsOwnerKey.
  std::string key;
};

// Empty unless `authorization` is "Bearer TOKEN".
inline std::string BearerTokenIn(absl::string_view authorization) {
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return "";
  return std::string(
      absl::StripAsciiWhitespace(authorization.substr(kScheme.size())));
}

}  // namespace botarena::server
