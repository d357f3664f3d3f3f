// The rules of Micromouse, for the referee and for bots that simulate.
#pragma once

#include <memory>
#include <optional>

#include "botarena/v1/games/micromouse.pb.h"
#include "sdk/games/micromouse/physics.h"
#include "sdk/games/solo_state.h"

namespace botarena::micromouse {

using maze::Chart;
using maze::Maze;
using v1::micromouse::Action;
using v1::micromouse::Frame;
using v1::micromouse::Move;
using v1::micromouse::Start;
using v1::micromouse::View;
using enum v1::micromouse::Action;

inline constexpr int kAttempts = 3;
inline constexpr int kMaxFrames = 30'000;

Move MoveOf(Action action);
Move MoveOf(Power power);

Mouse MouseOf(const v1::micromouse::Mouse& message);

// Adds to `chart` every side that the frame's beams crossed or hit. Returns
// whether any was new to it.
bool LearnFrom(const Frame& frame, Chart& chart);

// One robot's attempts at one maze. Copies share the maze.
class Run : public GameMessages<Start, Frame, Move, View> {
 public:
  explicit Run(Maze maze);
  // The run at `frame`, were the walls those of `belief`, such as a Chart's
  // certain(). It must be of the maze's size.
  Run(const Start& start, const Frame& frame, Grid belief);

  // Plays one frame, unless the run is over.
  void Play(const Move& move);

  const Mouse& mouse() const { return mouse_; }
  bool over() const { return ending_ != Ending::kNone; }
  int score() const { return race_.best_ms(); }
  int tie_break() const { return race_.frames(); }

  std::optional<SeatEnd> End() const;
  Details Describe() const;
  void Write(Start& start) const;
  void Write(Frame& frame) const;
  void Write(Sight sight, View& view) const;
  void Hash(Hasher& hasher) const;

 private:
  enum class Ending {
    kNone,
    kStopped,
    kOutOfAttempts,
    kOutOfFrames,
    kIllegalAction,
    kIllegalPower,
  };

  void Drive(Power power);
  void CompleteAttempt();
  void EndAttempt();
  // Measures the ranges, and notes what the beams met.
  void Sense();

  std::shared_ptr<const Maze> maze_;
  Chart sensed_;
  Mouse mouse_;
  std::array<double, kSensors> ranges_ = {};
  v1::micromouse::Race race_;
  int crashes_ = 0;
  Ending ending_ = Ending::kNone;
};

}  // namespace botarena::micromouse
