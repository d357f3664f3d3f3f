#include "sdk/base/proto_json.h"

#include <google/protobuf/util/json_util.h>

#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

// Protobuf 26 renamed the option.
void PrintZeros(auto& options) {
  if constexpr (requires { options.always_print_primitive_fields; }) {
    options.always_print_primitive_fields = true;
  } else {
    options.always_print_fields_with_no_presence = true;
  }
}

}  // namespace

absl::Status CheckJsonDepth(absl::string_view text) {
  int depth = 0;
  // The quote that opened the current string. Protobuf accepts ' as well as ".
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote != 0) {
      if (c == '\\') ++i;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > kDeepestJson) {
      return Invalid("it is nested more than ", kDeepestJson, " deep");
    }
  }
  return absl::OkStatus();
}

std::string ToJsonText(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  PrintZeros(options);
  std::string text;
  // It fails only on a date out of range or the like, which we never store.
  std::ignore =
      google::protobuf::util::MessageToJsonString(message, &text, options);
  return text;
}

absl::Status ParseJsonObject(absl::string_view text, UnknownFields unknown,
                             google::protobuf::Message& message) {
  text = absl::StripAsciiWhitespace(WithoutBom(text));
  if (!absl::StartsWith(text, "{")) return Invalid("it is not a JSON object");
  // Protobuf takes minutes over some thousands of nested lists.
  ARENA_RETURN_IF_ERROR(CheckJsonDepth(text));
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = unknown == UnknownFields::kIgnore;
  options.case_insensitive_enum_parsing = true;
  const auto status = google::protobuf::util::JsonStringToMessage(
      std::string(text), &message, options);
  return status.ok() ? absl::OkStatus()
                     : Invalid(std::string(status.message()));
}

}  // namespace botarena
