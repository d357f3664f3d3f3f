// Plays a record again.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "botarena/v1/record.pb.h"
#include "sdk/games/catalog.h"
#include "sdk/match/transcript.h"

namespace botarena {

// A position in a record that has been checked.
class Replay {
 public:
  // A built-in game's record is played once, by the rules that it was played
  // under, and must end in its state hash and its scores. An own game's needs
  // no referee. The replay starts before the first frame.
  static absl::StatusOr<Replay> Open(v1::Record record);

  // Plays one frame; false if there is none left.
  bool Step();
  // Goes to the position after `frame` frames, or to the end.
  void Seek(int frame);
  // Frames played so far.
  int frame() const { return state_ ? state_->frames() : cursor_->frame(); }

  // Shows everything, since the match is over.
  v1::View View() const;

  // What `seat` was sent, without the clock. Call it before the first frame.
  v1::Start StartOf(int seat) const;
  // The same for the next frame. Empty if the seat was not asked, or was out.
  std::optional<v1::Frame> NextFrameOf(int seat) const;
  // Its answer to that frame; null if it gave none.
  const v1::Move* NextMoveOf(int seat) const;

  // Only for a built-in game.
  const State& state() const { return *state_; }
  const Level& level() const { return level_; }
  const v1::Record& record() const { return *record_; }

 private:
  Replay(v1::Record record, Level level, SharedGame own_game);
  static absl::StatusOr<Replay> OpenBuiltin(v1::Record record);

  void Rewind();
  bool IsAsked(int seat) const;

  // Held by pointer, since the cursor refers to it.
  std::unique_ptr<const v1::Record> record_;
  SharedGame own_game_;
  Level level_;
  // One of these two is set.
  std::unique_ptr<State> state_;
  std::optional<TranscriptCursor> cursor_;
  // By seat: its moves so far, and its time over the last frame.
  std::vector<int> moves_played_;
  std::vector<double> think_ms_;
};

}  // namespace botarena
