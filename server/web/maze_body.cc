#include "server/web/maze_body.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/web/fields.h"
#include "server/web/messages.h"

namespace botarena::server {
namespace {

absl::string_view Trimmed(absl::string_view body) {
  return absl::StripAsciiWhitespace(WithoutBom(body));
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
