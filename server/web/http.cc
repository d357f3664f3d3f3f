#include "server/web/http.h"

#define ZLIB_CONST
#include <zlib.h>

#include <ctime>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "sdk/base/json.h"

namespace botarena::server {

SharedText Share(std::string text) {
  return std::make_shared<const std::string>(std::move(text));
}

std::string HttpRequest::Header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

bool HttpRequest::AcceptsGzip() const {
  const std::string codings = Header("accept-encoding");
  for (const absl::string_view coding : absl::StrSplit(codings, ',')) {
    if (absl::StripAsciiWhitespace(coding) == "gzip") return true;
  }
  return false;
}

bool HttpRequest::SetTarget(absl::string_view target) {
  if (absl::StartsWithIgnoreCase(target, "http://") ||
      absl::StartsWithIgnoreCase(target, "https://")) {
    target.remove_prefix(target.find("//") + 2);
    const absl::string_view host = target.substr(0, target.find_first_of("/?"));
    if (host.empty() || absl::StrContains(host, '@')) return false;
    headers["host"] = std::string(host);
    target.remove_prefix(host.size());
  } else if (!absl::StartsWith(target, "/")) {
    return false;
  }
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(target, absl::MaxSplits('?', 1));
  path = parts.first.empty() ? "/" : parts.first;
  query = parts.second;
  return true;
}

int HttpStatusOf(const absl::Status& status) {
  switch (status.code()) {
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kOutOfRange:
      return 400;
    case absl::StatusCode::kUnauthenticated:
      return 401;
    case absl::StatusCode::kPermissionDenied:
      return 403;
    case absl::StatusCode::kNotFound:
      return 404;
    case absl::StatusCode::kAborted:
    case absl::StatusCode::kAlreadyExists:
    case absl::StatusCode::kFailedPrecondition:
      return 409;
    case absl::StatusCode::kResourceExhausted:
      return 429;
    case absl::StatusCode::kUnavailable:
      return 503;
    default:
      return 500;
  }
}

HttpResponse JsonResponse(std::string json) {
  return {.body = Share(std::move(json) + "\n")};
}

HttpResponse ErrorResponse(int status, absl::string_view message) {
  HttpResponse response =
      JsonResponse(ToJsonText(Json{{"error", std::string(message)}}));
  response.status = status;
  return response;
}

HttpResponse ErrorResponse(const absl::Status& status) {
  return ErrorResponse(HttpStatusOf(status), status.message());
}

HttpResponse BusyResponse() {
  return ErrorResponse(503, "the server is busy; try again");
}

Fields HeadersOf(const HttpResponse& response) {
  Fields headers = response.headers;
  headers.emplace("Cache-Control", "no-store");
  // No other site may frame, embed or script what is served, and a page runs
  // nothing but this server's own files.
  headers.emplace("Content-Security-Policy",
                  "default-src 'self'; base-uri 'none'; form-action 'self'; "
                  "frame-ancestors 'none'; object-src 'none'");
  headers.emplace("Cross-Origin-Resource-Policy", "same-origin");
  headers["Referrer-Policy"] = "same-origin";
  headers["X-Content-Type-Options"] = "nosniff";
  headers["Content-Type"] = response.type;
  // The server never sets a locale, so the names are English.
  headers["Date"] = absl::FormatTime("%a, %d %b %Y %H:%M:%S GMT",
                                     absl::FromTimeT(std::time(nullptr)),
                                     absl::UTCTimeZone());
  if (response.status == 401) headers["WWW-Authenticate"] = "Bearer";
  if (!response.on_stream && response.status != 304) {
    headers["Content-Length"] = absl::StrCat(response.body->size());
  }
  return headers;
}

void Gzip(HttpResponse& response) {
  constexpr size_t kSmallestWorthIt = 2048;
  constexpr int kGzipWrapper = 16;
  constexpr int kUsualMemoryLevel = 8;
  const std::string& plain = *response.body;
  z_stream stream = {};
  if (plain.size() < kSmallestWorthIt || response.on_stream ||
      response.headers.contains("Content-Encoding") ||
      response.headers.contains("Content-Disposition") ||
      deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + kGzipWrapper,
                   kUsualMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK) {
    return;
  }
  std::string packed(deflateBound(&stream, plain.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(plain.data());
  stream.avail_in = plain.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  response.body = Share(packed.substr(0, stream.total_out));
  response.headers["Content-Encoding"] = "gzip";
  response.headers["Vary"] = "Accept-Encoding";
  deflateEnd(&stream);
}

}  // namespace botarena::server
