#include "sdk/base/address.h"

#include <arpa/inet.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {

absl::StatusOr<Address> Address::Parse(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const size_t colon = text.rfind(':');
  absl::string_view host = text.substr(0, colon);
  const bool bracketed =
      absl::StartsWith(host, "[") && absl::EndsWith(host, "]");
  if (bracketed) host = host.substr(1, host.size() - 2);
  const auto fits_host = [bracketed](char c) {
    return absl::ascii_isalnum(c) || c == '.' || c == '-' || c == '_' ||
           (bracketed && c == ':');
  };
  Address address = {.host = absl::AsciiStrToLower(host)};
  if (colon == absl::string_view::npos || host.empty() ||
      !std::ranges::all_of(host, fits_host) ||
      !absl::SimpleAtoi(text.substr(colon + 1), &address.port) ||
      address.port < 0 || address.port > 65535) {
    return Invalid("an address is HOST:PORT, such as ", kDefaultServer,
                   ", not ", Quoted(text));
  }
  return address;
}

std::string Address::ToString() const {
  return absl::StrContains(host, ':') ? absl::StrCat("[", host, "]:", port)
                                      : absl::StrCat(host, ":", port);
}

bool Address::IsLoopback() const {
  in_addr ipv4 = {};
  return host == "localhost" || host == "::1" ||
         (inet_pton(AF_INET, host.c_str(), &ipv4) == 1 &&
          ntohl(ipv4.s_addr) >> 24 == IN_LOOPBACKNET);
}

}  // namespace botarena
