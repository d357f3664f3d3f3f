#include "server/web/guards.h"

#include "absl/strings/match.h"

namespace botarena::server {
namespace {

// Every browser sends a host, so a request with none is a program's.
bool NamesLoopback(const HttpRequest& request) {
  const Address address = {.host = HostOf(request)};
  return !request.headers.contains("host") || address.IsLoopback() ||
         address.host.ends_with(".localhost");
}

bool IsFromAnotherSite(const HttpRequest& request) {
  // Browsers send this only over TLS and to loopback.
  const std::string site = request.Header("sec-fetch-site");
  if (!site.empty()) return site != "same-origin" && site != "none";
  const std::string origin = request.Header("origin");
  const std::string host = request.Header("host");
  return !origin.empty() && !absl::EqualsIgnoreCase(origin, "http://" + host) &&
         !absl::EqualsIgnoreCase(origin, "https://" + host);
}

}  // namespace

std::string CallerAddress(const HttpRequest& request) { return request.peer; }

std::string HostOf(const HttpRequest& request) {
  const std::string host = request.Header("host");
  absl::StatusOr<Address> address = Address::Parse(host);
  if (!address.ok()) address = Address::Parse(host + ":80");
  return address.ok() ? address->host : "";
}

absl::Status CheckOrigin(const Config& config, const HttpRequest& request) {
  if (config.http->IsLoopback() && !NamesLoopback(request)) {
    return absl::PermissionDeniedError(
        "this server is on loopback, and answers only to localhost and "
        "loopback addresses");
  }
  if (request.method != "GET" && IsFromAnotherSite(request)) {
    return absl::PermissionDeniedError(
        "another site's page may not act on this server");
  }
  return absl::OkStatus();
}

absl::Status CheckMayRegister(const Config& config,
                              const HttpRequest& request) {
  if (!config.listen.IsLoopback() ||
      (request.from_loopback && NamesLoopback(request))) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      "this arena registers only its own host; ask the organiser for a token");
}

}  // namespace botarena::server
