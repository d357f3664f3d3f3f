// Network addresses as people type them.
#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace botarena {

inline constexpr char kDefaultServer[] = "127.0.0.1:7420";

struct Address {
  // A name, an IPv4 address, or an IPv6 address without its brackets.
  std::string host;
  int port = 0;

  // Reads HOST:PORT or [IPV6]:PORT.
  static absl::StatusOr<Address> Parse(absl::string_view text);

  std::string ToString() const;
  bool IsLoopback() const;
};

}  // namespace botarena
