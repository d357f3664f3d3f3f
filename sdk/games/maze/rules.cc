#include "sdk/games/maze/rules.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sdk/games/maze/board.h"

namespace botarena::maze {
namespace {

Heading HeadingIn(const Frame& frame) {
  return Turned(kNorth, frame.dir() & 3);
}

// Mapping has no goal.
Maze ForTask(Maze maze, Task task) {
  if (task == MAP) maze.goals.clear();
  return maze;
}

std::string WhyIllegal(Action action, Task task) {
  if (task == RACE && action == RESTART) {
    return absl::StrCat("the robot may restart only ", kRestarts, " times");
  }
  return task == MAP ? "the moves of task=map are FORWARD, BACKWARD, LEFT, "
                       "RIGHT and GUESS"
                     : "the moves of task=race are FORWARD, BACKWARD, LEFT, "
                       "RIGHT, RESTART and STOP";
}

}  // namespace

Move MoveOf(Action action) {
  Move move;
  move.set_action(action);
  return move;
}

Move GuessOf(const Grid& grid) {
  Move move = MoveOf(GUESS);
  move.set_map(WriteMap(grid));
  return move;
}

Robot Robot::In(const Frame& frame, const Grid& grid) {
  return {grid.CellAt(std::clamp(frame.x(), 0, grid.width() - 1),
                      std::clamp(frame.y(), 0, grid.height() - 1)),
          HeadingIn(frame)};
}

Sides PassagesIn(const Frame& frame) {
  Sides passages = 0;
  Heading heading = HeadingIn(frame);
  for (const int open :
       {frame.front(), frame.right(), frame.back(), frame.left()}) {
    if (open) passages |= SideOf(heading);
    heading = Turned(heading, 1);
  }
  return passages;
}

Run::Run(Maze maze, Task task)
    : maze_(std::make_shared<Maze>(ForTask(std::move(maze), task))),
      task_(task),
      sensed_(maze_->grid.width(), maze_->grid.height()),
      robot_{maze_->grid.start()},
      restarts_left_(task == RACE ? kRestarts : 0) {
  SenseAndBeginAttempt();
}

Run::Run(const Start& start, const Frame& frame, Grid belief)
    : Run({std::move(belief), MazeOf(start.outline()).goals}, start.task()) {
  robot_ = Robot::In(frame, maze_->grid);
  steps_ = frame.steps();
  attempt_steps_.reset();
  if (frame.has_attempt_steps()) attempt_steps_ = frame.attempt_steps();
  best_steps_ = frame.best_steps();
  restarts_left_ = frame.restarts_left();
  SenseAndBeginAttempt();
}

bool Run::Allows(Action action) const {
  if (action == GUESS) return task_ == MAP;
  if (action == STOP) return task_ == RACE;
  if (action == RESTART) return restarts_left_ > 0;
  return action >= FORWARD && action <= RIGHT;
}

void Run::Play(const Move& move) {
  if (over()) return;
  last_action_ = move.action();
  if (!Allows(move.action())) {
    ending_ = Ending::kIllegal;
  } else if (move.action() == GUESS) {
    guess_result_ = CompareMap(move.map(), maze_->grid);
    ending_ = Ending::kGuessed;
  } else if (move.action() == STOP) {
    ending_ = Ending::kStopped;
  } else if (move.action() == RESTART) {
    --restarts_left_;
    robot_ = {maze_->grid.start()};
    SenseAndBeginAttempt();
  } else {
    Step(move.action());
  }
}

void Run::Step(Action action) {
  const Grid& grid = maze_->grid;
  if (attempt_steps_) ++*attempt_steps_;
  const Heading way = Turned(robot_.heading, action == BACKWARD ? 2 : 0);
  if (action == LEFT || action == RIGHT) {
    robot_.heading = Turned(robot_.heading, action == RIGHT ? 1 : -1);
  } else if (grid.IsOpen(robot_.cell, way)) {
    robot_.cell = grid.Neighbour(robot_.cell, way);
    if (attempt_steps_ && maze_->IsGoal(robot_.cell)) {
      if (best_steps_ == 0 || *attempt_steps_ < best_steps_) {
        best_steps_ = *attempt_steps_;
      }
      attempt_steps_.reset();
    }
  }
  SenseAndBeginAttempt();
  if (++steps_ >= StepLimit(grid.cells())) ending_ = Ending::kOutOfSteps;
}

void Run::SenseAndBeginAttempt() {
  sensed_.LearnCell(robot_.cell, maze_->grid.passages(robot_.cell));
  if (task_ == RACE && robot_.cell == maze_->grid.start() &&
      (robot_.heading == kNorth || robot_.heading == kSouth)) {
    attempt_steps_ = 0;
  }
}

std::optional<SeatEnd> Run::End() const {
  if (!over()) return std::nullopt;
  if (ending_ == Ending::kIllegal) {
    return SeatEnd{v1::OUTCOME_ILLEGAL_MOVE, WhyIllegal(last_action_, task_)};
  }
  return task_ == MAP ? EndOfMapping() : EndOfRace();
}

SeatEnd Run::EndOfMapping() const {
  if (ending_ == Ending::kOutOfSteps) {
    return {v1::OUTCOME_LOST, absl::StrCat("the limit of ", steps_,
                                           " steps came before a guess")};
  }
  if (guess_result_.right()) return {v1::OUTCOME_FINISHED, "the map is right"};
  if (guess_result_.right_size) return {v1::OUTCOME_LOST, "the map is wrong"};
  return {v1::OUTCOME_LOST,
          absl::StrCat("the map is not ", maze_->grid.height(), " rows of ",
                       maze_->grid.width(), " hex digits joined by '-'")};
}

SeatEnd Run::EndOfRace() const {
  const std::string cause =
      ending_ == Ending::kStopped
          ? "the robot stopped"
          : absl::StrCat("the robot reached the limit of ", steps_, " steps");
  if (best_steps_ > 0) return {v1::OUTCOME_FINISHED, cause};
  return {v1::OUTCOME_LOST, cause + " with no complete attempt"};
}

Details Run::Describe() const {
  Details details = {{"steps", steps_}};
  if (task_ == RACE) {
    details["restarts"] = kRestarts - restarts_left_;
  } else if (!guess_result_.right()) {
    details["true_map"] = WriteMap(maze_->grid);
  }
  if (const std::optional<int> cell = guess_result_.first_wrong_cell) {
    details["first_wrong_cell"] = NameCell(maze_->grid, *cell);
  }
  return details;
}

void Run::Write(Start& start) const {
  WriteOutline(*maze_, *start.mutable_outline());
  start.set_task(task_);
  start.set_step_limit(StepLimit(maze_->grid.cells()));
}

void Run::Write(Frame& frame) const {
  const Grid& grid = maze_->grid;
  const auto sense = [&](int quarters) {
    return grid.IsOpen(robot_.cell, Turned(robot_.heading, quarters));
  };
  frame.set_x(grid.XOf(robot_.cell));
  frame.set_y(grid.YOf(robot_.cell));
  frame.set_dir(robot_.heading);
  frame.set_front(sense(0));
  frame.set_right(sense(1));
  frame.set_back(sense(2));
  frame.set_left(sense(3));
  frame.set_steps(steps_);
  if (attempt_steps_) frame.set_attempt_steps(*attempt_steps_);
  frame.set_best_steps(best_steps_);
  frame.set_restarts_left(restarts_left_);
}

void Run::Write(Sight sight, View& view) const {
  WriteBoard(*maze_, sensed_, sight, *view.mutable_board());
  Write(*view.mutable_robot());
}

void Run::Hash(Hasher& hasher) const {
  HashMaze(*maze_, hasher);
  hasher.Add(task_ == RACE, robot_.cell, static_cast<int>(robot_.heading),
             steps_, attempt_steps_.value_or(-1), best_steps_, restarts_left_,
             guess_result_.right());
}

}  // namespace botarena::maze
