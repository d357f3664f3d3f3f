#include "sdk/match/own_games/referee_protocol.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace botarena {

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
