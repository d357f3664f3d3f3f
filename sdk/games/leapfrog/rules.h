// The rules of Leapfrog, for the referee and for bots that simulate.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "botarena/v1/games/leapfrog.pb.h"
#include "sdk/games/solo_state.h"

namespace botarena::leapfrog {

using v1::leapfrog::Frame;
using v1::leapfrog::Move;
using v1::leapfrog::Start;
using v1::leapfrog::View;

// The most frogs in a team.
inline constexpr int kMaxTeam = 300;

// What can be on a stone. The left team faces right.
inline constexpr char kLeftFrog = '>';
inline constexpr char kRightFrog = '<';
inline constexpr char kEmpty = '_';

// The length of every solution: each pair of opponents passes in one jump, and
// the rest of the way is steps.
constexpr int MovesToSolve(int left, int right) {
  return left * right + left + right;
}

Move MoveOf(int stone);

// The row of stones, which are counted from 1.
class River : public GameMessages<Start, Frame, Move, View> {
 public:
  // Before the first move.
  River(int left, int right);
  // As it is at `frame`. Its moves are counted from there.
  explicit River(const Frame& frame);

  // The stones whose frogs can move, in ascending order.
  std::vector<int> LegalMoves() const;

  // Plays one frame. After an illegal move nothing moves.
  void Play(int stone);
  void Play(const Move& move) { Play(move.stone()); }
  // This river after one more frame.
  River After(int stone) const;

  const std::string& stones() const { return stones_; }
  bool solved() const;
  int score() const { return moves_; }

  std::optional<SeatEnd> End() const;
  Details Describe() const;
  void Write(Start& start) const;
  void Write(Frame& frame) const;
  void Write(Sight sight, View& view) const;
  void Hash(Hasher& hasher) const;

 private:
  // What is on `stone`, or 0 if there is no such stone.
  char At(int stone) const;
  int Count(char frog) const;
  bool CanMove(int stone) const;
  std::string WhyIllegal(int stone) const;

  std::string stones_;
  int empty_;
  int landed_ = 0;
  int moves_ = 0;
  std::optional<int> illegal_stone_;
};

}  // namespace botarena::leapfrog
