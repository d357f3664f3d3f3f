#include "server/web/fields.h"

#include <uriparser/Uri.h>

#include <regex>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::server {
namespace {

std::string Unescaped(std::string text) {
  text.resize(uriUnescapeInPlaceA(text.data()) - text.data());
  return text;
}

// uriparser would pass over a bad escape, and cut the text at a NUL.
absl::Status CheckEscapes(const std::string& text) {
  static const std::regex kBadEscape("%(?![[:xdigit:]]{2})");
  if (std::regex_search(text, kBadEscape))
    return Invalid(Quoted(text), " has a % without two hex digits");
  const std::string decoded = Unescaped(text);
  if (absl::StrContains(text + decoded, '\0') ||
      RepairUtf8(decoded) != decoded) {
    return Invalid(Quoted(text), " is not text in UTF-8");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<std::string>> SegmentsOf(absl::string_view path) {
  ARENA_RETURN_IF_ERROR(CheckEscapes(std::string(path)));
  std::vector<std::string> segments =
      absl::StrSplit(path, '/', absl::SkipEmpty());
  for (std::string& segment : segments) segment = Unescaped(std::move(segment));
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
  if (text.empty()) return Fields();
  ARENA_RETURN_IF_ERROR(CheckEscapes(std::string(text)));
  UriQueryListA* list = nullptr;
  if (uriDissectQueryMallocA(&list, nullptr, text.begin(), text.end()) != 0) {
    return absl::ResourceExhaustedError("there is no memory for the form");
  }
  const absl::Cleanup free_list = [list] { uriFreeQueryListA(list); };
  Fields fields;
  for (const UriQueryListA* item = list; item != nullptr; item = item->next) {
    if (item->value == nullptr && absl::StripAsciiWhitespace(item->key).empty())
      continue;
    ARENA_RETURN_IF_ERROR(
        AddField(item->key, absl::NullSafeStringView(item->value), fields));
  }
  return fields;
}

}  // namespace botarena::server
