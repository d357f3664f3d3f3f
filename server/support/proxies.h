// Finds a caller's address behind the proxies that the config names.
#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace botarena::server {

class Proxies {
 public:
  // Takes an IP address, or a network such as 10.0.0.0/8.
  absl::Status Add(absl::string_view text);

  // Each proxy appends its own peer to `forwarded_for`, and whatever came
  // before that may be forged by that peer. So the caller is the last address,
  // `peer` included, that is no named proxy's.
  std::string CallerBehind(std::string peer,
                           absl::string_view forwarded_for) const;

 private:
  // IPv4 addresses are mapped into IPv6.
  using Bits = std::bitset<128>;
  struct Network {
    Bits address;
    size_t host_bits = 0;
  };

  bool Has(const std::string& address) const;

  std::vector<Network> networks_;
};

}  // namespace botarena::server
