#include "sdk/base/text.h"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/base/status.h"

namespace botarena {
namespace {

// Control codes, line separators, and the marks that reorder a line.
bool IsControl(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

}  // namespace

absl::string_view WithoutBom(absl::string_view text) {
  return absl::StripPrefix(text, "\uFEFF");
}

absl::StatusOr<std::vector<std::string>> SplitLines(absl::string_view file) {
  if (file.size() > kMaxFileBytes) {
    return Invalid("the file is larger than the limit of ", kMaxFileBytes,
                   " bytes");
  }
  std::vector<std::string> lines = absl::StrSplit(
      absl::StrReplaceAll(WithoutBom(file), {{"\r\n", "\n"}, {"\r", "\n"}}),
      '\n');
  if (lines.back().empty()) lines.pop_back();
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!utf8::is_valid(lines[i].begin(), lines[i].end()) ||
        absl::StrContains(lines[i], '\0')) {
      return Invalid("line ", i + 1,
                     ": this is not UTF-8 text; save the file as UTF-8");
    }
  }
  return lines;
}

std::string RepairUtf8(absl::string_view text) {
  if (utf8::is_valid(text.begin(), text.end())) return std::string(text);
  // The library throws on a sequence that the end of its input cuts short, so
  // the input ends in a space.
  const std::string padded = absl::StrCat(text, " ");
  std::string valid;
  utf8::replace_invalid(padded.begin(), padded.end(),
                        std::back_inserter(valid));
  valid.pop_back();
  return valid;
}

std::u32string DecodeUtf8(absl::string_view text) {
  const std::string valid = RepairUtf8(text);
  std::u32string code_points;
  utf8::unchecked::utf8to32(valid.begin(), valid.end(),
                            std::back_inserter(code_points));
  return code_points;
}

std::string EncodeUtf8(char32_t code_point) {
  std::string bytes;
  utf8::unchecked::append(code_point, std::back_inserter(bytes));
  return bytes;
}

std::string DescribeCharacter(char32_t code_point) {
  if (code_point == '\t') return "a tab";
  if (code_point == ' ') return "a space";
  if (code_point > ' ' && code_point < 0x7F) {
    return absl::StrCat("'", EncodeUtf8(code_point), "'");
  }
  return absl::StrFormat("U+%04X", static_cast<unsigned>(code_point));
}

std::string Printable(absl::string_view text, size_t max_characters) {
  const size_t enough_bytes = 4 * (std::min(max_characters, text.size()) + 1);
  const std::u32string code_points = DecodeUtf8(text.substr(0, enough_bytes));
  std::string shown;
  for (const char32_t c : code_points.substr(0, max_characters)) {
    shown += c == '\t' ? " " : EncodeUtf8(IsControl(c) ? U'\uFFFD' : c);
  }
  if (code_points.size() > max_characters) shown += "...";
  return shown;
}

std::string Quoted(absl::string_view text) {
  return absl::StrCat("\"", Printable(text, 60), "\"");
}

std::string FormatNumber(double number) {
  if (std::abs(number) < 1e18 && number == std::trunc(number)) {
    return absl::StrCat(static_cast<int64_t>(number));
  }
  char text[32];
  return {text, std::to_chars(text, std::end(text), number).ptr};
}

absl::Status CheckName(absl::string_view kind, absl::string_view name) {
  const auto fits = [](char c) {
    return absl::ascii_isalnum(c) || c == '.' || c == '_' || c == '-';
  };
  if (name.empty() || name.size() > kLongestName ||
      !absl::ascii_isalnum(name[0]) || !std::ranges::all_of(name, fits)) {
    return Invalid("a ", kind, "'s name is 1 to ", kLongestName,
                   " ASCII letters, digits, '.', '_' and '-', starting with a "
                   "letter or digit, not ",
                   Quoted(name));
  }
  return absl::OkStatus();
}

std::string Counted(long long count, absl::string_view noun) {
  const char* plural = absl::EndsWith(noun, "ch") ? "es" : "s";
  return absl::StrCat(count, " ", noun, count == 1 ? "" : plural);
}

absl::Status UnknownName(absl::string_view kind, absl::string_view name,
                         const std::vector<std::string>& valid) {
  return Invalid("unknown ", kind, " ", Quoted(name),
                 valid.empty() ? "; there are none" : "; choose from ",
                 absl::StrJoin(valid, ", "));
}

}  // namespace botarena
