// The rules of Clu Clu Land, for the referee and for bots that simulate.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/games/cluclu/motion.h"
#include "sdk/games/solo_state.h"

namespace botarena::cluclu {

using v1::cluclu::Frame;
using v1::cluclu::Move;
using v1::cluclu::Start;
using v1::cluclu::View;

// A run with ingots left after this many ticks is lost.
inline constexpr int kMaxTicks = 1000;

// One tick's letters. Players 1 and 2 have the indices 0 and 1 throughout.
using Letters = std::array<Letter, 2>;
using Plan = std::vector<Letters>;

Move MoveOf(Letters letters);
std::vector<v1::Move> MovesOf(const Plan& plan);

// Two players' run through one stage. Copies are cheap and share the stage.
class Run : public GameMessages<Start, Frame, Move, View> {
 public:
  explicit Run(Stage stage);

  // The run at `frame`, or before the first tick if `frame` is empty. Fails if
  // the messages are not those of a run.
  static absl::StatusOr<Run> From(const Start& start, const Frame& frame = {});

  // Plays one tick, unless the run is over.
  void Play(Letters letters);
  void Play(const Move& move) { Play(Letters{move.player1(), move.player2()}); }

  // The moves that are legal and do not collide in this tick.
  std::vector<Letters> SafeMoves() const;

  const Stage& stage() const { return *stage_; }
  const Pose& pose(int player) const { return poses_[player]; }
  int taken_by(int player) const { return taken_[player]; }
  const IngotSet& ingots_left() const { return ingots_left_; }
  RubberSet revealed() const { return revealed_; }
  // Ticks played, a fatal one included.
  int ticks() const { return ticks_; }
  bool won() const { return ingots_left_.empty(); }
  bool over() const { return failure_ || won() || ticks_ >= kMaxTicks; }

  int score() const { return ticks_; }
  // 0 if each player has taken exactly half of the ingots; otherwise 1.
  int tie_break() const { return won() && taken_[0] == taken_[1] ? 0 : 1; }

  std::optional<SeatEnd> End() const;
  Details Describe() const;
  void Write(Start& start) const;
  void Write(Frame& frame) const;
  void Write(Sight sight, View& view) const;
  void Hash(Hasher& hasher) const;

 private:
  using Strides = std::array<Stride, 2>;

  Stride StrideFor(int player, Letter letter) const;
  std::vector<Letter> LegalLetters(int player) const;
  // Where two legal strides collide, as words for the reason; null if they do
  // not.
  const char* Collision(const Strides& strides) const;
  absl::Status Restore(const Frame& frame);
  template <typename Message>
  void WriteBoard(Message& message) const;

  std::shared_ptr<const Stage> stage_;
  std::array<Pose, 2> poses_;
  std::array<int, 2> taken_ = {};
  IngotSet ingots_left_;
  RubberSet revealed_ = 0;
  int ticks_ = 0;
  std::optional<SeatEnd> failure_;
};

}  // namespace botarena::cluclu
