#include "server/web/http.h"

#define ZLIB_CONST
#include <zlib.h>

#include <ctime>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "server/support/bearer.h"
#include "server/web/json.h"

namespace botarena::server {
namespace {

// No other site may frame, embed or script what is served, and a page runs
// nothing but this server's own files.
constexpr char kProtectiveHeaders[] =
    "Content-Security-Policy: default-src 'self'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; object-src 'none'\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Referrer-Policy: same-origin\r\n"
    "X-Content-Type-Options: nosniff\r\n";

// The server never sets a locale, so the names are English.
std::string HttpDateNow() {
  const std::time_t now = std::time(nullptr);
  std::tm parts = {};
  char text[40];
  return {text, std::strftime(text, sizeof text, "%a, %d %b %Y %H:%M:%S GMT",
                              gmtime_r(&now, &parts))};
}

}  // namespace

SharedText Share(std::string text) {
  return std::make_shared<const std::string>(std::move(text));
}

std::string HttpRequest::Header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

std::string HttpRequest::BearerToken() const {
  return TokenIn(Header("authorization"));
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

HttpResponse ErrorResponse(int status, absl::string_view message) {
  HttpResponse response = JsonObject().Text("error", message).ToResponse();
  response.status = status;
  return response;
}

HttpResponse ErrorResponse(const absl::Status& status) {
  return ErrorResponse(HttpStatusOf(status), status.message());
}

HttpResponse BusyResponse() {
  return ErrorResponse(503, "the server is busy; try again");
}

std::string HeadOf(const HttpResponse& response, absl::string_view reason,
                   bool keep_alive) {
  Fields headers = response.headers;
  headers.emplace("Cache-Control", "no-store");
  headers["Connection"] = keep_alive ? "keep-alive" : "close";
  headers["Content-Type"] = response.type;
  headers["Date"] = HttpDateNow();
  if (response.status == 401) headers["WWW-Authenticate"] = "Bearer";
  if (!response.on_stream && response.status != 304) {
    headers["Content-Length"] = absl::StrCat(response.body->size());
  }
  std::string head = absl::StrCat("HTTP/1.1 ", response.status, " ", reason,
                                  "\r\n", kProtectiveHeaders);
  for (const auto& [name, value] : headers) {
    absl::StrAppend(&head, name, ": ", value, "\r\n");
  }
  return head + "\r\n";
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
