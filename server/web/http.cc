#include "server/web/http.h"

#define ZLIB_CONST
#include <zlib.h>

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/support/bearer.h"
#include "server/web/json.h"

namespace botarena::server {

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
  if (status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

HttpResponse ErrorResponse(const absl::Status& status) {
  return ErrorResponse(HttpStatusOf(status), status.message());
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

absl::StatusOr<std::string> DecodeUrlText(absl::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      decoded += text[i];
      continue;
    }
    const absl::string_view digits = text.substr(i + 1, 2);
    if (digits.size() < 2 || !absl::ascii_isxdigit(digits[0]) ||
        !absl::ascii_isxdigit(digits[1])) {
      return Invalid(Quoted(text), " has a % without two hex digits");
    }
    decoded += absl::HexStringToBytes(digits);
    i += 2;
  }
  if (absl::StrContains(decoded, '\0') || RepairUtf8(decoded) != decoded) {
    return Invalid(Quoted(text), " is not text in UTF-8");
  }
  return decoded;
}

absl::Status AddField(absl::string_view name, absl::string_view value,
                      Fields& fields) {
  value = absl::StripAsciiWhitespace(value);
  const auto [field, is_new] = fields.emplace(
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(name)), value);
  if (is_new || field->second == value) return absl::OkStatus();
  return Invalid(Quoted(field->first), " is given twice");
}

absl::StatusOr<Fields> ReadForm(absl::string_view text) {
  const std::string spaced = absl::StrReplaceAll(text, {{"+", " "}});
  Fields fields;
  for (const absl::string_view field :
       absl::StrSplit(spaced, '&', absl::SkipWhitespace())) {
    const std::pair<absl::string_view, absl::string_view> sides =
        absl::StrSplit(field, absl::MaxSplits('=', 1));
    ARENA_ASSIGN_OR_RETURN(const std::string name, DecodeUrlText(sides.first));
    ARENA_ASSIGN_OR_RETURN(const std::string value,
                           DecodeUrlText(sides.second));
    ARENA_RETURN_IF_ERROR(AddField(name, value, fields));
  }
  return fields;
}

}  // namespace botarena::server
