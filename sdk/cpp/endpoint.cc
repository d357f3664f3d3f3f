#include "sdk/cpp/endpoint.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

constexpr absl::string_view kTlsScheme = "tls://";
constexpr absl::string_view kPlainScheme = "plain://";

}  // namespace

absl::StatusOr<Endpoint> Endpoint::Parse(absl::string_view text) {
  Endpoint endpoint;
  text = absl::StripAsciiWhitespace(text);
  endpoint.tls = absl::StartsWithIgnoreCase(text, kTlsScheme);
  if (endpoint.tls) text.remove_prefix(kTlsScheme.size());
  endpoint.plain =
      !endpoint.tls && absl::StartsWithIgnoreCase(text, kPlainScheme);
  if (endpoint.plain) text.remove_prefix(kPlainScheme.size());
  ARENA_ASSIGN_OR_RETURN(endpoint.address, Address::Parse(text));
  return endpoint;
}

std::string Endpoint::ToString() const {
  return absl::StrCat(tls     ? kTlsScheme
                      : plain ? kPlainScheme
                              : "",
                      address.ToString());
}

absl::Status Endpoint::CheckSafeForTokens() const {
  if (tls || plain || address.IsLoopback()) return absl::OkStatus();
  const std::string where = address.ToString();
  return absl::FailedPreconditionError(
      absl::StrCat("a token would go to ", where,
                   " in the clear. If that server has TLS, write ", kTlsScheme,
                   where, "; if it has none and you trust the network, write ",
                   kPlainScheme, where));
}

absl::Status Endpoint::Trust(const std::string& ca_file) {
  ARENA_ASSIGN_OR_RETURN(std::string pem, ReadInput(ca_file, kMaxFileBytes));
  if (!absl::StrContains(pem, "-----BEGIN CERTIFICATE-----")) {
    return Invalid(ca_file, ": there is no PEM certificate in it");
  }
  tls = true;
  ca = std::move(pem);
  return absl::OkStatus();
}

}  // namespace botarena
