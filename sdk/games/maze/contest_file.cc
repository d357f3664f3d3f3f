#include "sdk/games/maze/contest_file.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::maze {
namespace {

// From one post to the next.
constexpr int kCellColumns = 4;
constexpr char32_t kNoBreakSpace = 0xA0;

// A line that is not blank, without the spaces at its ends.
struct Line {
  template <typename... Pieces>
  absl::Status Error(int index, const Pieces&... pieces) const {
    return Invalid("line ", number, ", column ", indent + index + 1, ": ",
                   pieces...);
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
  for (int x = 0; x <= grid.width(); ++x) {
    const int post = kCellColumns * x;
    ARENA_RETURN_IF_ERROR(line.Expect(post, U"oO+", "a post, o or +"));
    if (x == grid.width()) break;
    const bool open = line.text[post + 1] == ' ';
    for (int i = 1; i < kCellColumns; ++i) {
      ARENA_RETURN_IF_ERROR(line.Expect(post + i, open ? U" " : U"-",
                                        "--- or three spaces between posts"));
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
    } else if (x == 0 || x == grid.width()) {
      ARENA_RETURN_IF_ERROR(line.Expect(i, U"|", "the outer wall, |"));
    } else {
      ARENA_RETURN_IF_ERROR(line.Expect(i, U"| ", "| or a space"));
      grid.SetOpen(cell, kWest, line.text[i] == ' ');
    }
  }
  return absl::OkStatus();
}

}  // namespace

bool IsContestFile(const std::vector<std::string>& lines) {
  return std::ranges::any_of(lines, [](const std::string& line) {
    return absl::StrContains(line, "---") || absl::StrContains(line, '|');
  });
}

absl::StatusOr<Maze> ReadContestFile(const std::vector<std::string>& lines) {
  const std::vector<Line> drawn = DrawnLines(lines);
  if (drawn.empty()) return Invalid("the file is empty; it needs a maze");
  ARENA_RETURN_IF_ERROR(
      drawn[0].Expect(0, U"oO+", "the maze's first post, o or +"));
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

}  // namespace botarena::maze
