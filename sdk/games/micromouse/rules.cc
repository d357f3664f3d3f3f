#include "sdk/games/micromouse/rules.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "sdk/games/maze/board.h"

namespace botarena::micromouse {
namespace {

bool IsPower(int power) { return power >= -kFullPower && power <= kFullPower; }

void WriteMouse(const Mouse& mouse, v1::micromouse::Mouse& message) {
  message.set_x(mouse.position.x);
  message.set_y(mouse.position.y);
  message.set_heading_x(mouse.heading.x);
  message.set_heading_y(mouse.heading.y);
  message.set_left_speed(mouse.left_speed);
  message.set_right_speed(mouse.right_speed);
}

}  // namespace

Move MoveOf(Action action) {
  Move move;
  move.set_action(action);
  return move;
}

Move MoveOf(Power power) {
  Move move = MoveOf(DRIVE);
  move.set_left(power.left);
  move.set_right(power.right);
  return move;
}

Mouse MouseOf(const v1::micromouse::Mouse& message) {
  return {.position = {message.x(), message.y()},
          .heading = {message.heading_x(), message.heading_y()},
          .left_speed = message.left_speed(),
          .right_speed = message.right_speed()};
}

bool LearnFrom(const Frame& frame, Chart& chart) {
  const v1::micromouse::Ranges& given = frame.ranges();
  const std::array ranges = {given.front(), given.front_right(),
                             given.right(), given.back(),
                             given.left(),  given.front_left()};
  const Mouse mouse = MouseOf(frame.mouse());
  const std::array beams = Beams(mouse.heading);
  bool learnt = false;
  for (int i = 0; i < kSensors; ++i) {
    TraceBeam(chart.certain(), mouse.position, beams[i],
              [&](int cell, Heading side, double distance) {
                const bool wall = distance >= ranges[i];
                learnt |= chart.Learn(cell, side, !wall);
                return wall;
              });
  }
  return learnt;
}

Run::Run(Maze maze)
    : maze_(std::make_shared<Maze>(std::move(maze))),
      sensed_(maze_->grid.width(), maze_->grid.height()),
      mouse_(Mouse::AtStart(maze_->grid)) {
  race_.set_attempt(1);
  Sense();
}

Run::Run(const Start& start, const Frame& frame, Grid belief)
    : Run({std::move(belief), maze::MazeOf(start.outline()).goals}) {
  if (!frame.has_mouse()) return;
  mouse_ = MouseOf(frame.mouse());
  race_ = frame.race();
  Sense();
}

void Run::Play(const Move& move) {
  if (over()) return;
  race_.set_frames(race_.frames() + 1);
  if (move.action() == STOP) {
    ending_ = Ending::kStopped;
  } else if (move.action() == RESTART) {
    EndAttempt();
  } else if (move.action() != DRIVE) {
    ending_ = Ending::kIllegalAction;
  } else if (!IsPower(move.left()) || !IsPower(move.right())) {
    ending_ = Ending::kIllegalPower;
  } else {
    Drive({move.left(), move.right()});
  }
  if (!over() && race_.frames() >= kMaxFrames) ending_ = Ending::kOutOfFrames;
  if (!over()) Sense();
}

void Run::Drive(Power power) {
  const Grid& grid = maze_->grid;
  for (int tick = 0; tick < kTicksPerFrame; ++tick) {
    const int left_cell = CellUnder(grid, mouse_.position);
    mouse_.Tick(power);
    if (!race_.complete()) race_.set_attempt_ms(race_.attempt_ms() + kTickMs);
    if (Touches(grid, mouse_.position)) {
      ++crashes_;
      return EndAttempt();
    }
    const int cell = CellUnder(grid, mouse_.position);
    if (cell != left_cell && maze_->IsGoal(cell)) CompleteAttempt();
  }
}

void Run::CompleteAttempt() {
  race_.set_complete(true);
  if (race_.best_ms() == 0 || race_.attempt_ms() < race_.best_ms()) {
    race_.set_best_ms(race_.attempt_ms());
  }
}

void Run::EndAttempt() {
  if (race_.attempt() >= kAttempts) {
    ending_ = Ending::kOutOfAttempts;
    return;
  }
  race_.set_attempt(race_.attempt() + 1);
  race_.set_attempt_ms(0);
  race_.set_complete(false);
  mouse_ = Mouse::AtStart(maze_->grid);
}

void Run::Sense() {
  const auto is_wall = [&](int cell, Heading side, double /*distance*/) {
    const bool open = maze_->grid.IsOpen(cell, side);
    sensed_.Learn(cell, side, open);
    return !open;
  };
  const std::array beams = Beams(mouse_.heading);
  for (int i = 0; i < kSensors; ++i) {
    ranges_[i] = TraceBeam(maze_->grid, mouse_.position, beams[i], is_wall);
  }
}

std::optional<SeatEnd> Run::End() const {
  if (!over()) return std::nullopt;
  if (ending_ == Ending::kIllegalAction) {
    return SeatEnd{v1::OUTCOME_ILLEGAL_MOVE,
                   "the action is none of DRIVE, RESTART and STOP"};
  }
  if (ending_ == Ending::kIllegalPower) {
    return SeatEnd{v1::OUTCOME_ILLEGAL_MOVE,
                   absl::StrCat("a wheel's power is from ", -kFullPower, " to ",
                                kFullPower)};
  }
  const std::string cause =
      ending_ == Ending::kStopped ? "the robot stopped"
      : ending_ == Ending::kOutOfAttempts
          ? "the robot ended its last attempt"
          : absl::StrCat("the robot used all ", kMaxFrames, " frames");
  if (score() > 0) return SeatEnd{v1::OUTCOME_FINISHED, cause};
  return SeatEnd{v1::OUTCOME_LOST, cause + " without reaching a goal"};
}

Details Run::Describe() const {
  return {{"attempts", race_.attempt()}, {"crashes", crashes_}};
}

void Run::Write(Start& start) const {
  maze::WriteOutline(*maze_, *start.mutable_outline());
}

void Run::Write(Frame& frame) const {
  WriteMouse(mouse_, *frame.mutable_mouse());
  v1::micromouse::Ranges& ranges = *frame.mutable_ranges();
  const auto [front, front_right, right, back, left, front_left] = ranges_;
  ranges.set_front(front);
  ranges.set_front_right(front_right);
  ranges.set_right(right);
  ranges.set_back(back);
  ranges.set_left(left);
  ranges.set_front_left(front_left);
  *frame.mutable_race() = race_;
}

void Run::Write(Sight sight, View& view) const {
  maze::WriteBoard(*maze_, sensed_, sight, *view.mutable_board());
  WriteMouse(mouse_, *view.mutable_mouse());
  *view.mutable_race() = race_;
}

void Run::Hash(Hasher& hasher) const {
  maze::HashMaze(*maze_, hasher);
  hasher.Add(mouse_.position.x, mouse_.position.y, mouse_.heading.x,
             mouse_.heading.y, mouse_.left_speed, mouse_.right_speed,
             race_.attempt(), race_.attempt_ms(), race_.complete(),
             race_.best_ms(), crashes_);
}

}  // namespace botarena::micromouse
