#include "sdk/games/frogger/files.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "sdk/base/text.h"
#include "sdk/games/words.h"

namespace botarena::frogger {
namespace {

// In the order of kHops.
constexpr std::u32string_view kSymbols = U".^v<>";

bool IsSpace(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || c == 0x1680 ||
         (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F ||
         c == 0x3000;
}

// Controls, combining accents, zero-width marks, variation selectors and skin
// tones: what has no cell of its own on the author's screen.
bool HasNoWidth(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0xAD ||
         (c >= 0x300 && c <= 0x36F) || (c >= 0x200B && c <= 0x200F) ||
         (c >= 0x2028 && c <= 0x202E) || (c >= 0x2060 && c <= 0x206F) ||
         (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF ||
         (c >= 0x1F3FB && c <= 0x1F3FF);
}

absl::StatusOr<std::string> ReadLane(absl::string_view line, size_t number) {
  if (std::ranges::all_of(line, [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(absl::StripAsciiWhitespace(line));
  }
  std::string cells;
  for (const char32_t c : DecodeUtf8(line)) {
    if (c != ' ' && (IsSpace(c) || HasNoWidth(c))) {
      return ErrorAt(number, cells.size() + 1, DescribeCharacter(c),
                     " is neither road nor vehicle; use plain spaces for road "
                     "and one visible character for each cell of a vehicle");
    }
    cells += c < 0x80 ? static_cast<char>(c) : '#';
  }
  return std::string(absl::StripAsciiWhitespace(cells));
}

}  // namespace

absl::StatusOr<Traffic> ReadTraffic(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<std::string> lines,
                         SplitLines(file));
  LaneTexts texts;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (i < kLanes) {
      ARENA_ASSIGN_OR_RETURN(texts[i], ReadLane(lines[i], i + 1));
    } else if (!absl::StripAsciiWhitespace(lines[i]).empty()) {
      return Invalid("line ", i + 1,
                     ": a sixth lane; a traffic file has five lines",
                     std::ranges::count(texts, "") > 0
                         ? ", and a blank line counts as an empty lane"
                         : "");
    }
  }
  if (std::ranges::count(texts, "") == kLanes) {
    return Invalid("the file is empty; it needs five lanes, one to a line");
  }
  if (lines.size() < kLanes) {
    return Invalid("line ", lines.size() + 1, ": the file ends after ",
                   Counted(std::ssize(lines), "lane"),
                   "; it needs five, with a blank line for an empty one");
  }
  Traffic traffic = Traffic::Entering(std::move(texts));
  if (traffic.frames() > kMaxFrames) {
    return Invalid("the traffic lasts ", traffic.frames(),
                   " frames; the limit is ", kMaxFrames);
  }
  return traffic;
}

absl::StatusOr<std::vector<Hop>> ReadHops(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<std::string> lines,
                         SplitLines(file));
  std::vector<Hop> hops;
  for (size_t line = 0; line < lines.size(); ++line) {
    int column = 0;
    for (const char32_t c : DecodeUtf8(lines[line])) {
      ++column;
      if (IsSpace(c)) continue;
      const size_t index = kSymbols.find(c == 'V' ? U'v' : c);
      if (index == std::u32string_view::npos) {
        return ErrorAt(line + 1, column, DescribeCharacter(c),
                       " is not a move; the moves are < > ^ v and .");
      }
      hops.push_back(kHops[index]);
    }
  }
  return hops;
}

char SymbolOf(Hop hop) {
  const size_t index = std::ranges::find(kHops, hop) - kHops.begin();
  return index < kHops.size() ? static_cast<char>(kSymbols[index]) : '?';
}

}  // namespace botarena::frogger
