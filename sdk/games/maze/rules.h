// The rules of the maze robot, for the referee and for bots that simulate.
#pragma once

#include <memory>
#include <optional>

#include "botarena/v1/games/maze.pb.h"
#include "sdk/games/maze/grid.h"
#include "sdk/games/maze/level_file.h"
#include "sdk/games/solo_state.h"

namespace botarena::maze {

using v1::maze::Action;
using v1::maze::Frame;
using v1::maze::Move;
using v1::maze::Start;
using v1::maze::Task;
using v1::maze::View;
using enum v1::maze::Action;
using enum v1::maze::Task;

inline constexpr int kRestarts = 2;

// A depth-first explorer needs at most 6 steps a cell.
constexpr int StepLimit(int cells) { return 1000 + 30 * cells; }

Move MoveOf(Action action);
// The guess that the maze is `grid`.
Move GuessOf(const Grid& grid);

struct Robot {
  // The robot that `frame` shows in a maze of this size.
  static Robot In(const Frame& frame, const Grid& grid);

  int cell = 0;
  Heading heading = kNorth;
};

// The passages of the robot's cell, by the compass.
Sides PassagesIn(const Frame& frame);

// One robot's run through one maze. Copies share the maze.
class Run : public GameMessages<Start, Frame, Move, View> {
 public:
  Run(Maze maze, Task task);
  // The run at `frame`, were the walls those of `belief`, such as a Chart's
  // hopeful(). It must be of the maze's size.
  Run(const Start& start, const Frame& frame, Grid belief);

  // Plays one frame, unless the run is over.
  void Play(const Move& move);

  const Maze& maze() const { return *maze_; }
  Task task() const { return task_; }
  const Robot& robot() const { return robot_; }
  bool over() const { return ending_ != Ending::kNone; }
  int score() const { return task_ == MAP ? steps_ : best_steps_; }
  int tie_break() const { return steps_; }

  std::optional<SeatEnd> End() const;
  Details Describe() const;
  void Write(Start& start) const;
  void Write(Frame& frame) const;
  void Write(Sight sight, View& view) const;
  void Hash(Hasher& hasher) const;

 private:
  enum class Ending { kNone, kGuessed, kStopped, kOutOfSteps, kIllegal };

  bool Allows(Action action) const;
  void Step(Action action);
  // Senses the cell, and begins an attempt if this is the place for one.
  void SenseAndBeginAttempt();
  SeatEnd EndOfMapping() const;
  SeatEnd EndOfRace() const;

  std::shared_ptr<const Maze> maze_;
  Task task_;
  Chart sensed_;
  Robot robot_;
  int steps_ = 0;
  std::optional<int> attempt_steps_;
  int best_steps_ = 0;
  int restarts_left_;
  Ending ending_ = Ending::kNone;
  Action last_action_ = ACTION_UNSPECIFIED;
  MapComparison guess_result_;
};

}  // namespace botarena::maze
