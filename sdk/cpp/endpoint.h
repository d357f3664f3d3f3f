#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "sdk/base/address.h"

namespace botarena {

// A server, and how to reach it.
struct Endpoint {
  Address address;
  bool tls = false;
  // PEM certificates to trust. If empty, the system's are.
  std::string ca;
  // The user wrote plain://, which allows tokens to be sent without TLS.
  bool plain = false;

  // Reads HOST:PORT, tls://HOST:PORT or plain://HOST:PORT.
  static absl::StatusOr<Endpoint> Parse(absl::string_view text);
  std::string ToString() const;

  // Refuses another host that is reached in the clear, unless it is `plain`.
  absl::Status CheckSafeForTokens() const;

  // Turns TLS on, and trusts the certificates in a PEM file.
  absl::Status Trust(const std::string& ca_file);
};

}  // namespace botarena
