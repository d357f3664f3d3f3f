#include "server/support/proxies.h"

#include <arpa/inet.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::server {
namespace {

std::optional<std::bitset<128>> BitsOfAddress(const std::string& address) {
  const std::string mapped =
      absl::StrContains(address, ':') ? address : "::ffff:" + address;
  in6_addr parsed = {};
  if (inet_pton(AF_INET6, mapped.c_str(), &parsed) != 1) return std::nullopt;
  std::bitset<128> bits;
  for (const uint8_t byte : parsed.s6_addr)
    bits = bits << 8 | std::bitset<128>(byte);
  return bits;
}

}  // namespace

absl::Status Proxies::Add(absl::string_view text) {
  const auto [address, length] =
      std::pair<std::string, std::string>(absl::StrSplit(
          absl::StripAsciiWhitespace(text), absl::MaxSplits('/', 1)));
  const std::optional<Bits> bits = BitsOfAddress(address);
  const size_t width = absl::StrContains(address, ':') ? 128 : 32;
  size_t prefix = width;
  if (!bits || (!length.empty() && !absl::SimpleAtoi(length, &prefix)) ||
      prefix > width) {
    return Invalid(
        "a proxy is an IP address or a network, such as 127.0.0.1 "
        "or 10.0.0.0/8, not ",
        Quoted(text));
  }
  networks_.push_back({*bits, width - prefix});
  return absl::OkStatus();
}

std::string Proxies::CallerBehind(std::string peer,
                                  absl::string_view forwarded_for) const {
  while (Has(peer)) {
    const size_t comma = forwarded_for.rfind(',');
    std::string before(
        absl::StripAsciiWhitespace(forwarded_for.substr(comma + 1)));
    if (!BitsOfAddress(before)) break;
    peer = std::move(before);
    forwarded_for =
        comma == forwarded_for.npos ? "" : forwarded_for.substr(0, comma);
  }
  return peer;
}

bool Proxies::Has(const std::string& address) const {
  const std::optional<Bits> bits = BitsOfAddress(address);
  return bits && std::ranges::any_of(networks_, [&](const Network& network) {
           return ((*bits ^ network.address) >> network.host_bits).none();
         });
}

}  // namespace botarena::server
