#include "server/web/fields.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/web/json.h"

namespace botarena::server {
namespace {

absl::string_view Trimmed(absl::string_view body) {
  return absl::StripAsciiWhitespace(absl::StripPrefix(body, "\uFEFF"));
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

absl::StatusOr<Fields> ReadLines(absl::string_view body) {
  ARENA_ASSIGN_OR_RETURN(const auto lines, SplitLines(body));
  Fields fields;
  for (const absl::string_view line : lines) {
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const size_t colon = line.find(':');
    if (colon == absl::string_view::npos) {
      return Invalid(Quoted(line), " is not \"name: value\"");
    }
    ARENA_RETURN_IF_ERROR(
        AddField(line.substr(0, colon), line.substr(colon + 1), fields));
  }
  return fields;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> SegmentsOf(absl::string_view path) {
  std::vector<std::string> segments;
  for (const auto segment : absl::StrSplit(path, '/', absl::SkipEmpty())) {
    ARENA_ASSIGN_OR_RETURN(segments.emplace_back(), DecodeUrlText(segment));
  }
  return segments;
}

std::optional<Fields> NamesIn(absl::string_view pattern,
                              std::span<const std::string> segments) {
  Fields names;
  for (auto part : absl::StrSplit(pattern, '/', absl::SkipEmpty())) {
    if (segments.empty()) return std::nullopt;
    if (absl::ConsumePrefix(&part, "{")) {
      part.remove_suffix(1);
      if (absl::ConsumeSuffix(&part, "...")) {
        names[std::string(part)] = absl::StrJoin(segments, "/");
        return names;
      }
      names[std::string(part)] = segments.front();
    } else if (part != segments.front()) {
      return std::nullopt;
    }
    segments = segments.subspan(1);
  }
  return segments.empty() ? std::optional(names) : std::nullopt;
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

Encoding EncodingOf(absl::string_view body, absl::string_view type) {
  if (absl::StartsWith(Trimmed(body), "{")) return Encoding::kJson;
  if (absl::StartsWithIgnoreCase(type, kJsonType)) return Encoding::kJson;
  return body.find(':') < body.find('=') ? Encoding::kLines : Encoding::kForm;
}

absl::StatusOr<Fields> ReadFields(absl::string_view body, Encoding encoding) {
  if (encoding == Encoding::kJson) {
    ARENA_ASSIGN_OR_RETURN(const auto object, ReadJsonObject(body));
    return FlatFields(object);
  }
  if (absl::StartsWith(body, "--")) {
    return Invalid("a multipart form is not read; use curl's -d, not -F");
  }
  return encoding == Encoding::kLines ? ReadLines(body)
                                      : ReadForm(Trimmed(body));
}

}  // namespace botarena::server
