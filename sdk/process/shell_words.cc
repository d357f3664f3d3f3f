#include "sdk/process/shell_words.h"

#include <algorithm>
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::child {
namespace {

// A backslash before the end of a line joins it to the next.
constexpr absl::string_view kContinuation = "\\\n";
constexpr absl::string_view kEscapedInDoubleQuotes = "\"\\$`";

char Pop(absl::string_view& rest) {
  const char first = rest.front();
  rest.remove_prefix(1);
  return first;
}

// Moves the quoted text at the front of `rest` to `word`.
absl::Status ReadQuoted(absl::string_view& rest, std::string& word) {
  const absl::string_view whole = rest;
  const char quote = Pop(rest);
  while (!rest.empty()) {
    if (quote == '"' && absl::ConsumePrefix(&rest, kContinuation)) continue;
    const char c = Pop(rest);
    if (c == quote) return absl::OkStatus();
    const bool escapes = quote == '"' && c == '\\' && !rest.empty() &&
                         absl::StrContains(kEscapedInDoubleQuotes, rest[0]);
    word += escapes ? Pop(rest) : c;
  }
  return Invalid("a quote is never closed: ", Printable(whole, 60));
}

absl::StatusOr<std::string> ReadWord(absl::string_view& rest) {
  std::string word;
  while (!rest.empty() && !absl::ascii_isspace(rest[0])) {
    if (absl::ConsumePrefix(&rest, kContinuation)) continue;
    if (rest[0] == '\'' || rest[0] == '"') {
      ARENA_RETURN_IF_ERROR(ReadQuoted(rest, word));
    } else if (absl::ConsumePrefix(&rest, "\\") && rest.empty()) {
      return Invalid("the command ends in a backslash");
    } else {
      word += Pop(rest);
    }
  }
  return word;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> SplitWords(absl::string_view command) {
  std::vector<std::string> words;
  while (!(command = absl::StripLeadingAsciiWhitespace(command)).empty()) {
    if (absl::ConsumePrefix(&command, kContinuation)) continue;
    ARENA_ASSIGN_OR_RETURN(words.emplace_back(), ReadWord(command));
  }
  return words;
}

std::string JoinWords(const std::vector<std::string>& words) {
  return absl::StrJoin(
      words, " ", [](std::string* out, const std::string& word) {
        const bool is_plain =
            !word.empty() && std::ranges::all_of(word, [](char c) {
              return absl::ascii_isalnum(c) ||
                     absl::StrContains("%+,-./:=@_", c);
            });
        *out += is_plain ? word
                         : absl::StrCat(
                               "'", absl::StrReplaceAll(word, {{"'", "'\\''"}}),
                               "'");
      });
}

}  // namespace botarena::child
