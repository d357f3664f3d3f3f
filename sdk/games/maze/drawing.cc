#include "sdk/games/maze/drawing.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "sdk/base/text.h"
#include "sdk/games/maze/board.h"
#include "sdk/games/maze/rules.h"

namespace botarena::maze {
namespace {

constexpr Style kSensedWall = {Colour::kCyan};
constexpr Style kFaint = {Colour::kGrey};
constexpr Style kFog = {Colour::kGrey, Colour::kCharcoal};
constexpr Style kGoal = {Colour::kWhite, Colour::kDarkGreen};

// By the set of walls that meet at the post.
constexpr std::array kPosts = {" ", "╹", "╺", "┗", "╻", "┃", "┏", "┣",
                               "╸", "┛", "━", "┻", "┓", "┫", "┳", "╋"};

class BoardPainter {
 public:
  explicit BoardPainter(const Board& board)
      : board_(board), maze_(MazeOf(board.outline())) {}

  Picture Paint() && {
    for (int y = 0; y <= grid().height(); ++y) {
      for (int x = 0; x <= grid().width(); ++x) {
        const int column = kDrawnColumns * x;
        const int line = kDrawnLines * y;
        PaintPost(x, y);
        PaintSide(column + 1, line, Across(x, y), "━━━", "╌╌╌", "   ");
        PaintSide(column, line + 1, Down(x, y), "┃", "╎", " ");
        if (x < grid().width() && y < grid().height()) PaintCell(x, y);
      }
    }
    return std::move(picture_);
  }

 private:
  static constexpr ShownSide kNoSide = {.sensed = true};
  static constexpr ShownSide kRim = {.wall = true, .sensed = true};

  const Grid& grid() const { return maze_.grid; }

  // The sides that run east and south from the post at (x, y).
  ShownSide Across(int x, int y) const {
    if (x < 0 || x >= grid().width()) return kNoSide;
    if (y == grid().height()) return kRim;
    return SideShown(board_, grid(), grid().CellAt(x, y), kNorth);
  }
  ShownSide Down(int x, int y) const {
    if (y < 0 || y >= grid().height()) return kNoSide;
    if (x == grid().width()) return kRim;
    return SideShown(board_, grid(), grid().CellAt(x, y), kWest);
  }

  void PaintPost(int x, int y) {
    const std::array sides = {Down(x, y - 1), Across(x, y), Down(x, y),
                              Across(x - 1, y)};
    Sides sensed_walls = 0;
    bool any_wall = false;
    bool any_sensed = false;
    for (const Heading heading : kHeadings) {
      const ShownSide side = sides[heading];
      if (side.wall && side.sensed) sensed_walls |= SideOf(heading);
      any_wall |= side.wall;
      any_sensed |= side.sensed;
    }
    const bool faint = any_wall && sensed_walls == 0;
    picture_.Write(kDrawnColumns * x, kDrawnLines * y,
                   faint ? "+" : kPosts[sensed_walls],
                   sensed_walls != 0 ? kSensedWall
                   : any_sensed      ? kFaint
                                     : kFog);
  }

  void PaintSide(int column, int line, ShownSide side, const char* heavy,
                 const char* dashed, const char* blank) {
    if (!side.sensed) {
      picture_.Write(column, line, side.wall ? dashed : blank, kFog);
    } else if (side.wall) {
      picture_.Write(column, line, heavy, kSensedWall);
    }
  }

  void PaintCell(int x, int y) {
    const int column = kDrawnColumns * x + 1;
    const int line = kDrawnLines * y + 1;
    if (maze_.IsGoal(grid().CellAt(x, y))) {
      picture_.Write(column, line, " G ", kGoal);
    } else if (!Across(x, y).sensed || !Across(x, y + 1).sensed ||
               !Down(x, y).sensed || !Down(x + 1, y).sensed) {
      picture_.Write(column, line, " · ", kFog);
    }
  }

  const Board& board_;
  const Maze maze_;
  Picture picture_;
};

std::string Caption(const Frame& frame) {
  std::string caption = Counted(frame.steps(), "step");
  if (frame.has_attempt_steps()) {
    absl::StrAppend(&caption, ", attempt ", frame.attempt_steps());
  }
  if (frame.best_steps() > 0) {
    absl::StrAppend(&caption, ", best ", frame.best_steps());
  }
  return caption;
}

}  // namespace

Picture DrawBoard(const Board& board) { return BoardPainter(board).Paint(); }

Picture DrawRun(const View& view) {
  constexpr std::array kArrows = {" ▲ ", " ► ", " ▼ ", " ◄ "};
  Picture picture = DrawBoard(view.board());
  const Grid grid = MazeOf(view.board().outline()).grid;
  const Robot robot = Robot::In(view.robot(), grid);
  picture.Write(kDrawnColumns * grid.XOf(robot.cell) + 1,
                kDrawnLines * grid.YOf(robot.cell) + 1, kArrows[robot.heading],
                kRobotStyle);
  picture.Write(0, picture.height(), Caption(view.robot()));
  return picture;
}

}  // namespace botarena::maze
