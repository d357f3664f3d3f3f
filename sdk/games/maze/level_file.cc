#include "sdk/games/maze/level_file.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "sdk/games/maze/contest_file.h"
#include "sdk/games/support/text.h"
#include "sdk/games/support/words.h"

namespace botarena::maze {
namespace {

constexpr std::u32string_view kDigits = U"0123456789abcdef";
constexpr std::array kHeadingNames = {"north", "east", "south", "west"};

// Rows end at a '-', or where a word does. Each keeps its place in the file.
absl::StatusOr<std::vector<Word>> SplitRows(const std::vector<Word>& words) {
  std::vector<Word> rows;
  for (Word place : words) {
    bool in_row = false;
    for (const char32_t c : DecodeUtf8(std::exchange(place.text, ""))) {
      if (c != '-' && kDigits.find(c) == kDigits.npos) {
        return place.Error(DescribeCharacter(c),
                           " is not a hex digit; a maze is a map such as "
                           "6c-11, or a contest file that starts with o or +");
      }
      if (c != '-' && !in_row) rows.push_back(place);
      in_row = c != '-';
      if (in_row) rows.back().text += static_cast<char>(c);
      if (in_row && std::max(rows.size(), rows.back().text.size()) > kMaxSide) {
        return place.Error("the maze is larger than the limit of ", kMaxSide,
                           " by ", kMaxSide, " cells");
      }
      ++place.column;
    }
  }
  return rows;
}

absl::Status CheckRectangular(const std::vector<Word>& rows) {
  if (rows.empty()) return Invalid("the file is empty; it needs a maze");
  for (size_t y = 0; y < rows.size(); ++y) {
    if (rows[y].text.size() == rows[0].text.size()) continue;
    return rows[y].Error("the row y=", y, " has ",
                         Counted(std::ssize(rows[y].text), "cell"),
                         ", but the first has ", rows[0].text.size());
  }
  return absl::OkStatus();
}

absl::StatusOr<Maze> ReadMap(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<Word> words, SplitWords(file));
  ARENA_ASSIGN_OR_RETURN(const std::vector<Word> rows, SplitRows(words));
  ARENA_RETURN_IF_ERROR(CheckRectangular(rows));
  Grid grid(std::ssize(rows[0].text), std::ssize(rows));
  const auto opens = [&](int cell, Heading heading) {
    return kDigits.find(rows[grid.YOf(cell)].text[grid.XOf(cell)]) &
           SideOf(heading);
  };
  const auto bad_opening = [&](int cell, Heading heading, const auto&... but) {
    Word place = rows[grid.YOf(cell)];
    place.column += grid.XOf(cell);
    return place.Error(NameCell(grid, cell), " opens ", kHeadingNames[heading],
                       but...);
  };
  for (int cell = 0; cell < grid.cells(); ++cell) {
    for (const Heading heading : kHeadings) {
      if (!opens(cell, heading)) continue;
      if (!grid.HasNeighbour(cell, heading)) {
        return bad_opening(cell, heading, ", out of the maze");
      }
      const int neighbour = grid.Neighbour(cell, heading);
      if (!opens(neighbour, Opposite(heading))) {
        return bad_opening(cell, heading, ", but ", NameCell(grid, neighbour),
                           " does not open ", kHeadingNames[Opposite(heading)]);
      }
      grid.SetOpen(cell, heading, true);
    }
  }
  return Maze{grid, grid.Centre()};
}

char DigitOf(const Grid& grid, int cell) {
  return static_cast<char>(kDigits[grid.passages(cell)]);
}

}  // namespace

absl::StatusOr<Maze> ReadMaze(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<std::string> lines,
                         SplitLines(file));
  return IsContestFile(lines) ? ReadContestFile(lines) : ReadMap(file);
}

std::string WriteMap(const Grid& grid) {
  std::string map;
  for (int cell = 0; cell < grid.cells(); ++cell) {
    if (cell > 0 && grid.XOf(cell) == 0) map += '-';
    map += DigitOf(grid, cell);
  }
  return map;
}

std::string NameCell(const Grid& grid, int cell) {
  return absl::StrCat("(", grid.XOf(cell), ",", grid.YOf(cell), ")");
}

Verdict JudgeMap(absl::string_view guess, const Grid& truth) {
  std::string bare = absl::AsciiStrToLower(guess);
  std::erase_if(bare, absl::ascii_isspace);
  std::vector<absl::string_view> rows = absl::StrSplit(bare, '-');
  Verdict verdict;
  verdict.right_size = std::ssize(rows) == truth.height() &&
                       std::ranges::all_of(rows, [&](absl::string_view row) {
                         return std::ssize(row) == truth.width();
                       });
  rows.resize(truth.height());
  const std::vector<bool> reachable = truth.Reachable();
  for (int cell = 0; cell < truth.cells(); ++cell) {
    const absl::string_view row = rows[truth.YOf(cell)];
    const int x = truth.XOf(cell);
    if (reachable[cell] &&
        (x >= std::ssize(row) || row[x] != DigitOf(truth, cell))) {
      verdict.first_wrong_cell = cell;
      break;
    }
  }
  return verdict;
}

}  // namespace botarena::maze
