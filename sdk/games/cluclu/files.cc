#include "sdk/games/cluclu/files.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "sdk/base/text.h"
#include "sdk/games/words.h"

namespace botarena::cluclu {
namespace {

constexpr int kMaxNameLength = 60;

// A line that is not blank, without the white space at its ends.
struct Line {
  int number = 0;
  int indent = 0;
  std::string text;

  // An error at the character of `text` that has the index `at`.
  template <typename... Pieces>
  absl::Status Error(size_t at, const Pieces&... pieces) const {
    return ErrorAt(number, indent + at + 1, pieces...);
  }
};

// A no-break space, as in text copied from a web page, is read as a space.
absl::StatusOr<std::vector<Line>> ReadLines(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(std::vector<std::string> all, SplitLines(file));
  std::vector<Line> lines;
  for (int i = 0; i < std::ssize(all); ++i) {
    absl::StrReplaceAll({{"\u00A0", " "}}, &all[i]);
    const absl::string_view text = absl::StripAsciiWhitespace(all[i]);
    if (text.empty()) continue;
    lines.push_back({i + 1, static_cast<int>(text.data() - all[i].data()),
                     std::string(text)});
  }
  if (lines.empty()) return ErrorAt(1, 1, "the file is empty");
  return lines;
}

struct Header {
  std::optional<std::string> name;
  // Width and height.
  std::optional<std::array<int, 2>> size;
  std::optional<bool> fast;
};

std::optional<std::array<int, 2>> ReadSize(absl::string_view value) {
  const std::vector<absl::string_view> words =
      absl::StrSplit(value, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  std::array<int, 2> size = {};
  if (words.size() != size.size()) return std::nullopt;
  for (const int i : {0, 1}) {
    if (!absl::SimpleAtoi(words[i], &size[i]) || size[i] < 1 ||
        size[i] > kMaxSide) {
      return std::nullopt;
    }
  }
  return size;
}

absl::Status ReadHeaderLine(const Line& line, Header& header) {
  const absl::string_view text = line.text;
  const absl::string_view word = text.substr(0, text.find_first_of(" \t"));
  const std::string key = absl::AsciiStrToLower(word);
  const absl::string_view value =
      absl::StripAsciiWhitespace(text.substr(word.size()));
  const size_t value_at = text.size() - value.size();
  if ((key == "name" && header.name) || (key == "size" && header.size) ||
      (key == "speed" && header.fast)) {
    return line.Error(0, "a second ", key, " line");
  }
  if (key == "name") {
    header.name = Printable(value, kMaxNameLength);
  } else if (key == "size") {
    header.size = ReadSize(value);
    if (!header.size) {
      return line.Error(value_at, "the size is a width and a height from 1 to ",
                        kMaxSide, ", not ", Quoted(value));
    }
  } else if (key == "speed") {
    header.fast = absl::EqualsIgnoreCase(value, "fast");
    if (!*header.fast && !absl::EqualsIgnoreCase(value, "slow")) {
      return line.Error(value_at, "the speed is slow or fast, not ",
                        Quoted(value));
    }
  } else {
    return line.Error(0, "expected name, size, speed, or map alone, not ",
                      Quoted(text));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadMapLine(const Line& line, int width) {
  const std::u32string characters = DecodeUtf8(line.text);
  std::string text;
  for (const char32_t c : characters) {
    if (c < ' ' || c > '~') {
      return line.Error(text.size(), DescribeCharacter(c),
                        " has no place in a map");
    }
    text += c == 'o' && text.size() % 2 == 1 ? kHole : static_cast<char>(c);
  }
  const size_t expected = 2 * width + 1;
  if (text.size() != expected) {
    return line.Error(std::min(text.size(), expected), "the line has ",
                      Counted(text.size(), "character"), ", and a width of ",
                      width, " needs ", expected);
  }
  return text;
}

// `lines` begins with the line "map".
absl::StatusOr<Map> ReadMap(absl::Span<const Line> lines, int width,
                            int height) {
  const size_t expected = 2 * height + 1;
  const std::string needs =
      absl::StrCat("a height of ", height, " needs ", expected, " lines");
  Map map;
  for (const Line& line : lines.subspan(1)) {
    if (map.size() == expected) {
      return line.Error(0, "the map goes on too long; ", needs);
    }
    ARENA_ASSIGN_OR_RETURN(map.emplace_back(), ReadMapLine(line, width));
  }
  if (map.size() < expected) {
    return ErrorAt(lines.back().number + 1, 1, "the map ends after ",
                   Counted(map.size(), "line"), "; ", needs);
  }
  const std::optional<MapFault> fault = FindFault(map);
  if (!fault) return map;
  if (!fault->place) return lines.front().Error(0, fault->cause);
  return lines[1 + fault->place->line].Error(fault->place->column,
                                             fault->cause);
}

absl::StatusOr<std::vector<Letter>> ReadLetters(const Line& line) {
  std::vector<Letter> letters;
  const std::u32string characters =
      DecodeUtf8(absl::AsciiStrToUpper(line.text));
  for (size_t i = 0; i < characters.size(); ++i) {
    if (characters[i] == ' ' || characters[i] == '\t') continue;
    const auto letter = std::ranges::find_if(kLetters, [&](Letter candidate) {
      return static_cast<char32_t>(SymbolOf(candidate)) == characters[i];
    });
    if (letter == kLetters.end()) {
      return line.Error(i, DescribeCharacter(DecodeUtf8(line.text)[i]),
                        " is not a move; use U, D, L, R, or . to wait");
    }
    letters.push_back(*letter);
  }
  return letters;
}

}  // namespace

absl::StatusOr<Stage> ReadStage(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<Line> lines, ReadLines(file));
  absl::Span<const Line> rest = lines;
  Header header;
  while (!absl::EqualsIgnoreCase(rest.front().text, "map")) {
    ARENA_RETURN_IF_ERROR(ReadHeaderLine(rest.front(), header));
    rest.remove_prefix(1);
    if (rest.empty()) {
      return ErrorAt(lines.back().number + 1, 1, "the map is missing");
    }
  }
  if (!header.name || !header.size || !header.fast) {
    const char* key = !header.name ? "name" : !header.size ? "size" : "speed";
    return rest.front().Error(0, "a ", key, " line must come before the map");
  }
  const auto [width, height] = *header.size;
  ARENA_ASSIGN_OR_RETURN(Map map, ReadMap(rest, width, height));
  return Stage(*header.name, *header.fast, std::move(map));
}

std::string WriteStage(const Stage& stage) {
  return absl::StrFormat("name %s\nsize %d %d\nspeed %s\nmap\n%s\n",
                         stage.name(), stage.width(), stage.height(),
                         stage.fast() ? "fast" : "slow",
                         absl::StrJoin(stage.map(), "\n"));
}

absl::StatusOr<Plan> ReadPlan(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<Line> lines, ReadLines(file));
  constexpr char kShape[] = "a move file has a line for each of two players";
  Plan plan;
  for (size_t player = 0; player < lines.size(); ++player) {
    if (player == 2) return lines[player].Error(0, "a third line; ", kShape);
    ARENA_ASSIGN_OR_RETURN(const std::vector<Letter> letters,
                           ReadLetters(lines[player]));
    plan.resize(std::max(plan.size(), letters.size()), {WAIT, WAIT});
    for (size_t i = 0; i < letters.size(); ++i) plan[i][player] = letters[i];
  }
  if (lines.size() == 1) {
    return ErrorAt(lines.back().number + 1, 1, kShape,
                   "; write . for one that never moves");
  }
  return plan;
}

std::string WritePlan(const Plan& plan) {
  std::string file;
  for (const int player : {0, 1}) {
    for (const Letters& letters : plan) file += SymbolOf(letters[player]);
    file += '\n';
  }
  return file;
}

}  // namespace botarena::cluclu
