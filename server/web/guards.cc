#include "server/web/guards.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/base/text.h"

namespace botarena::server {
namespace {

// Of HOST or HOST:PORT. Empty if it is neither.
std::string WithoutPort(const std::string& authority) {
  absl::StatusOr<Address> address = Address::Parse(authority);
  if (!address.ok()) address = Address::Parse(authority + ":80");
  return address.ok() ? address->host : "";
}

// Every browser sends a host, so a request with none is a program's.
bool NamesThisServer(const Config& config, const HttpRequest& request) {
  const Address address = {.host = HostOf(request)};
  const std::string& site = config.public_site;
  return !request.headers.contains("host") || address.IsLoopback() ||
         address.host.ends_with(".localhost") ||
         (!site.empty() &&
          address.host == WithoutPort(site.substr(site.rfind('/') + 1)));
}

bool IsFromAnotherSite(const Config& config, const HttpRequest& request) {
  // Browsers send this only over TLS and to loopback.
  const std::string site = request.Header("sec-fetch-site");
  if (!site.empty()) return site != "same-origin" && site != "none";
  const std::string origin = absl::AsciiStrToLower(request.Header("origin"));
  const std::string host = absl::AsciiStrToLower(request.Header("host"));
  return !origin.empty() && origin != config.public_site &&
         origin != "http://" + host && origin != "https://" + host;
}

}  // namespace

std::string CallerAddress(const Config& config, const HttpRequest& request) {
  return config.proxies.CallerBehind(request.peer,
                                     request.Header("x-forwarded-for"));
}

Caller CallerOf(const Config& config, const HttpRequest& request) {
  Caller caller = {BearerTokenIn(request.Header("authorization")),
                   request.Header("arena-key")};
  if (!config.is_private || !caller.token.empty()) return caller;
  const std::string cookies = request.Header("cookie");
  for (absl::string_view cookie : absl::StrSplit(cookies, ';')) {
    cookie = absl::StripAsciiWhitespace(cookie);
    if (absl::ConsumePrefix(&cookie, "arena_token="))
      caller.token = std::string(cookie);
  }
  return caller;
}

std::string HostOf(const HttpRequest& request) {
  return WithoutPort(request.Header("host"));
}

absl::Status CheckOrigin(const Config& config, const HttpRequest& request) {
  if (config.http->IsLoopback() && !NamesThisServer(config, request)) {
    return absl::PermissionDeniedError(absl::StrCat(
        "this server is on loopback, and does not answer to ",
        Quoted(HostOf(request)),
        ". If a proxy serves it under that name, its organiser must give that "
        "address as `site` under [proxy] in the config"));
  }
  if (request.method != "GET" && IsFromAnotherSite(config, request)) {
    return absl::PermissionDeniedError(
        "another site's page may not act on this server. If this is its own "
        "site behind a proxy, its organiser must give the address as `site` "
        "under [proxy] in the config");
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
