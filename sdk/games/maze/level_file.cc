#include "sdk/games/maze/level_file.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "sdk/base/text.h"
#include "sdk/games/maze/cell_list.h"
#include "sdk/games/words.h"

namespace botarena::maze {
namespace {

constexpr std::u32string_view kDigits = U"0123456789abcdef";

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
  if (IsCellList(words)) return ReadCellList(words);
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

// A contest file draws the posts and walls, in any characters, with this many
// columns from one post to the next.
constexpr int kCellColumns = 4;
constexpr char32_t kNoBreakSpace = 0xA0;

// A line that is not blank, without the spaces at its ends.
struct Line {
  template <typename... Pieces>
  absl::Status Error(int index, const Pieces&... pieces) const {
    return ErrorAt(number, indent + index + 1, pieces...);
  }

  // Refuses the character at `index` unless it is one of `allowed`.
  absl::Status Expect(int index, std::u32string_view allowed,
                      absl::string_view what) const {
    if (allowed.find(text[index]) != allowed.npos) return absl::OkStatus();
    return Error(index, "expected ", what, ", not ",
                 DescribeCharacter(text[index]));
  }

  std::u32string text;
  int number = 0;
  int indent = 0;
};

std::vector<Line> DrawnLines(const std::vector<std::string>& lines) {
  std::vector<Line> drawn;
  for (int i = 0; i < std::ssize(lines); ++i) {
    std::u32string text = DecodeUtf8(lines[i]);
    std::ranges::replace(text, kNoBreakSpace, U' ');
    const size_t first = text.find_first_not_of(U" \t");
    if (first == text.npos) continue;
    text.resize(text.find_last_not_of(U" \t") + 1);
    drawn.push_back({text.substr(first), i + 1, static_cast<int>(first)});
  }
  return drawn;
}

// Checks what the first line says of the size, and that the others keep to it.
absl::Status CheckShape(const std::vector<Line>& lines) {
  const Line& top = lines.front();
  const int length = std::ssize(top.text);
  if (length > kCellColumns * kMaxSide + 1 || lines.size() > 2 * kMaxSide + 1) {
    return Invalid("the maze is larger than the limit of ", kMaxSide, " by ",
                   kMaxSide, " cells");
  }
  if (length == 1 || length % kCellColumns != 1) {
    return top.Error(0, "the line has ", Counted(length, "character"),
                     "; a maze has 4 for each cell and one more, as in o---o");
  }
  for (const Line& line : lines) {
    if (std::ssize(line.text) == length) continue;
    if (const size_t tab = line.text.find('\t'); tab != line.text.npos) {
      return line.Error(tab, "a tab; draw the maze with spaces");
    }
    return Invalid("line ", line.number, ": it has ",
                   Counted(std::ssize(line.text), "character"), ", but line ",
                   top.number, " has ", length,
                   "; the maze is ragged, or open at a side");
  }
  if (lines.size() % 2 == 0 || lines.size() == 1) {
    return Invalid("line ", lines.back().number,
                   ": the maze has an odd number of lines, three or more, and "
                   "ends with its south wall; this one has ",
                   lines.size());
  }
  return absl::OkStatus();
}

// The posts and walls along the north side of row `y`.
absl::Status ReadPosts(const Line& line, int y, Grid& grid) {
  for (int x = 0; x < grid.width(); ++x) {
    const int post = kCellColumns * x;
    const bool open = line.text[post + 2] == ' ';
    for (int i = 1; open && i < kCellColumns; ++i) {
      ARENA_RETURN_IF_ERROR(
          line.Expect(post + i, U" ", "--- or three spaces between posts"));
    }
    if (!open) continue;
    if (y == 0 || y == grid.height()) {
      return line.Error(post + 1, "the maze is open to the ",
                        y == 0 ? "north" : "south");
    }
    grid.SetOpen(grid.CellAt(x, y), kNorth, true);
  }
  return absl::OkStatus();
}

absl::Status ReadMark(const Line& line, int index, int cell, Maze& maze) {
  ARENA_RETURN_IF_ERROR(line.Expect(index, U" SsGg", "S, G or a space"));
  const char mark = absl::ascii_toupper(line.text[index]);
  if (mark == 'S' && cell != maze.grid.start()) {
    return line.Error(index, "the start must be the south-west cell");
  }
  if (mark == 'G' && !maze.IsGoal(cell)) maze.goals.push_back(cell);
  return absl::OkStatus();
}

// The cells of row `y`, and the walls between them.
absl::Status ReadCells(const Line& line, int y, Maze& maze) {
  Grid& grid = maze.grid;
  for (int i = 0; i < std::ssize(line.text); ++i) {
    const int x = i / kCellColumns;
    const int cell = grid.CellAt(x, y);
    if (i % kCellColumns != 0) {
      ARENA_RETURN_IF_ERROR(ReadMark(line, i, cell, maze));
    } else if (x > 0 && x < grid.width()) {
      grid.SetOpen(cell, kWest, line.text[i] == ' ');
    }
  }
  return absl::OkStatus();
}

// Whether `line` is drawn as a wall. In mms any character will do for that.
bool HasWall(const std::string& line) {
  return std::ranges::any_of(
      std::array{"---", "|", "===", "___", "###", "***", "xxx", "XXX"},
      [&line](const char* wall) { return absl::StrContains(line, wall); });
}

absl::StatusOr<Maze> ReadContestFile(std::vector<std::string> lines) {
  // What stands above the first wall is a title.
  std::fill(lines.begin(), std::ranges::find_if(lines, HasWall), "");
  const std::vector<Line> drawn = DrawnLines(lines);
  ARENA_RETURN_IF_ERROR(CheckShape(drawn));
  Maze maze = {
      Grid(std::ssize(drawn[0].text) / kCellColumns, std::ssize(drawn) / 2)};
  for (int i = 0; i < std::ssize(drawn); ++i) {
    ARENA_RETURN_IF_ERROR(i % 2 == 0 ? ReadPosts(drawn[i], i / 2, maze.grid)
                                     : ReadCells(drawn[i], i / 2, maze));
  }
  if (maze.goals.empty()) maze.goals = maze.grid.Centre();
  return maze;
}

char DigitOf(const Grid& grid, int cell) {
  return static_cast<char>(kDigits[grid.passages(cell)]);
}

}  // namespace

absl::StatusOr<Maze> ReadMaze(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<std::string> lines,
                         SplitLines(file));
  return std::ranges::any_of(lines, HasWall) ? ReadContestFile(lines)
                                             : ReadMap(file);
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

MapComparison CompareMap(absl::string_view guess, const Grid& truth) {
  std::string bare = absl::AsciiStrToLower(guess);
  std::erase_if(bare, absl::ascii_isspace);
  std::vector<absl::string_view> rows = absl::StrSplit(bare, '-');
  MapComparison comparison;
  comparison.right_size = std::ssize(rows) == truth.height() &&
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
      comparison.first_wrong_cell = cell;
      break;
    }
  }
  return comparison;
}

}  // namespace botarena::maze
