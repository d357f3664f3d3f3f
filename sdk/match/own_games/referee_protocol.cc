#include "sdk/match/own_games/referee_protocol.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/status.h"

namespace botarena {

absl::Status CheckSize(absl::string_view what, size_t bytes, size_t limit) {
  if (bytes <= limit) return absl::OkStatus();
  return Invalid(what, " has ", bytes, " bytes, but the limit is ", limit);
}

absl::Status CheckInputSize(int seat, const std::string& input) {
  if (input.size() <= kMaxInputBytes) return absl::OkStatus();
  return CheckSize(absl::StrCat("the input of seat ", seat), input.size(),
                   kMaxInputBytes);
}

std::optional<SeatEnd> CheckForJavaLineBreaks(
    const std::vector<std::string>& lines) {
  constexpr std::pair<const char*, const char*> kBreaks[] = {
      {"\r", "a carriage return"},
      {"\u0085", "U+0085"},
      {"\u2028", "U+2028"},
      {"\u2029", "U+2029"}};
  for (const std::string& line : lines) {
    for (const auto& [text, name] : kBreaks) {
      if (!absl::StrContains(line, text)) continue;
      return SeatEnd{
          v1::OUTCOME_ILLEGAL_MOVE,
          absl::StrCat("a line of its answer holds ", name,
                       ", which the referee would take for its end")};
    }
  }
  return std::nullopt;
}

}  // namespace botarena
