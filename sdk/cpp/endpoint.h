#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "sdk/match/address.h"

namespace botarena {

// A server, and how to reach it.
struct Endpoint {
  Address address;
  bool tls = false;
  // PEM certificates to trust. If empty, the system's are.
  std::string ca;

  // Reads HOST:PORT or tls://HOST:PORT.
  static absl::StatusOr<Endpoint> Parse(absl::string_view text);
  std::string ToString() const;

  // Turns TLS on, and trusts the certificates in a PEM file.
  absl::Status Trust(const std::string& ca_file);
};

}  // namespace botarena
