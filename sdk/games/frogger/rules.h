// The rules of Frogger, for the referee and for bots that simulate.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "botarena/v1/games/frogger.pb.h"
#include "sdk/games/frogger/traffic.h"
#include "sdk/games/solo_state.h"

namespace botarena::frogger {

using v1::frogger::Frame;
using v1::frogger::Hop;
using v1::frogger::Move;
using v1::frogger::Start;
using v1::frogger::View;
using enum v1::frogger::Hop;

inline constexpr std::array kHops = {STAY, UP, DOWN, LEFT, RIGHT};

// Columns 7 to 15. A frog that never leaves them earns a quarter more.
inline constexpr Columns kConfinedColumns = 0x1FF << 7;

Move MoveOf(Hop hop);

// The corner at a cell as its bit in Frog::corners, or 0.
int CornerAt(int row, int column);

// `corners` is how many were touched.
constexpr int ScoreOf(int crossings, int corners, bool confined) {
  return crossings * (1000 + 25 * corners + (confined ? 250 : 0)) / 1000;
}

struct Frog {
  int row = kSouthRow;
  int column = kColumns / 2;
  int crossings = 0;
  // A bit for each corner touched.
  int corners = 0;
  bool confined = true;

  // The safe zone that the next crossing ends in.
  int goal_row() const { return crossings % 2 == 0 ? kNorthRow : kSouthRow; }
  // The hop towards it.
  Hop forward() const { return crossings % 2 == 0 ? UP : DOWN; }
};

// One frog's run through one traffic. Copies are cheap and share the traffic.
class Run : public GameMessages<Start, Frame, Move, View> {
 public:
  // With `hides_traffic` the start message leaves the traffic out.
  explicit Run(Traffic traffic, bool hides_traffic = false);

  // The run as a bot knows it at `frame`. With sight=board, the road beyond the
  // board is taken to be empty. With sight=all this reads the whole traffic:
  // a bot in a hurry keeps one Run and plays its moves on it.
  Run(const Start& start, const Frame& frame);

  // Plays one frame, unless the run is over.
  void Play(Hop hop);
  void Play(const Move& move) { Play(move.hop()); }

  // This run after one more frame.
  Run After(Hop hop) const;
  // The same frog at the same time, on another road.
  Run On(Traffic traffic) const;

  const Traffic& traffic() const { return *traffic_; }
  const Frog& frog() const { return frog_; }
  // Frames played.
  int time() const { return time_; }
  bool alive() const { return fate_ == Fate::kAlive; }
  bool over() const { return !alive() || time_ >= traffic_->frames(); }
  int score() const;

  std::optional<SeatEnd> End() const;
  Details Describe() const;
  void Write(Start& start) const;
  void Write(Frame& frame) const;
  void Write(Sight sight, View& view) const;
  void Hash(Hasher& hasher) const;

 private:
  enum class Fate { kAlive, kLeftBoard, kHit, kIllegalHop };

  template <typename Message>
  void WriteBoard(Message& message) const;

  std::shared_ptr<const Traffic> traffic_;
  Frog frog_;
  int time_ = 0;
  Fate fate_ = Fate::kAlive;
  bool hides_traffic_ = false;
};

}  // namespace botarena::frogger
