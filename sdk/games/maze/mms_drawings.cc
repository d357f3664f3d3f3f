#include "sdk/games/maze/mms_drawings.h"

#include <array>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace botarena::maze {
namespace {

constexpr absl::string_view kColourLetters = "kbacgorwyBCAGRYvV";
constexpr std::array kColourNames = {
    "black",     "blue",    "gray",   "cyan",     "green",     "orange",
    "red",       "white",   "yellow", "darkblue", "darkcyan",  "dimgray",
    "darkgreen", "darkred", "olive",  "violet",   "darkviolet"};
constexpr size_t kLongestText = 10;

// As the simulator shows it, and escaped for JSON.
std::string CellText(absl::string_view text) {
  std::string shown;
  for (const char c : text.substr(0, kLongestText)) {
    if (c == '"' || c == '\\') shown += '\\';
    shown += absl::ascii_isprint(c) ? c : '?';
  }
  return shown;
}

}  // namespace

void MmsDrawings::Obey(absl::string_view command, absl::string_view arguments) {
  if (command == "clearAllColor" || command == "clearAllText") {
    const char kind = command == "clearAllText" ? 't' : 'c';
    for (const auto* shapes : {&changed_, &drawn_}) {
      for (const auto& [id, members] : *shapes) {
        if (id[0] == kind) changed_[id].clear();
      }
    }
    return;
  }
  const bool sets = absl::ConsumePrefix(&command, "set");
  if (!sets && !absl::ConsumePrefix(&command, "clear")) return;
  std::vector<absl::string_view> words =
      absl::StrSplit(arguments, absl::MaxSplits(' ', 2));
  words.resize(3);
  int x = 0;
  int y = 0;
  if (!absl::SimpleAtoi(words[0], &x) || !absl::SimpleAtoi(words[1], &y) ||
      x < 0 || x >= width_ || y < 0 || y >= height_)
    return;
  y = height_ - 1 - y;
  const auto change = [&](char kind, const std::string& members) {
    changed_[absl::StrFormat("%c%d,%d", kind, x, y)] = sets ? members : "";
  };
  const absl::string_view rest = words[2];
  if (command == "Text") {
    change('t',
           absl::StrFormat(R"(,"text":[%d.5,%d.5,"%s"],"size":%s)", x, y,
                           CellText(rest), rest.size() > 3 ? "0.2" : "0.4"));
  } else if (command == "Color") {
    const size_t colour =
        rest.size() == 1 ? kColourLetters.find(rest) : rest.npos;
    if (sets && colour == rest.npos) return;
    change('c',
           absl::StrFormat(R"(,"rect":[%d,%d,1,1],"color":"%s","opacity":0.35)",
                           x, y, kColourNames[sets ? colour : 0]));
  } else if (command == "Wall" && (rest == "n" || rest == "s")) {
    y += rest == "s";
    change('h', absl::StrFormat(
                    R"(,"line":[%d,%d,%d,%d],"color":"red","width":0.08)", x, y,
                    x + 1, y));
  } else if (command == "Wall" && (rest == "w" || rest == "e")) {
    x += rest == "e";
    change('v', absl::StrFormat(
                    R"(,"line":[%d,%d,%d,%d],"color":"red","width":0.08)", x, y,
                    x, y + 1));
  }
}

std::string MmsDrawings::TakeChanges() {
  std::string lines;
  for (const auto& [id, members] : std::exchange(changed_, {})) {
    if (std::exchange(drawn_[id], members) != members)
      absl::StrAppendFormat(&lines, "[DRAW] {\"id\":\"%s\"%s}\n", id, members);
  }
  return lines;
}

}  // namespace botarena::maze
