// Plays a record again.
#pragma once

#include <memory>

#include "botarena/v1/record.pb.h"
#include "sdk/games/catalog.h"

namespace botarena {

// A position in a record that has been checked against the rules.
class Replay {
 public:
  // Plays the whole record once, by the rules that it was played under, and
  // fails unless that ends in its state hash and its scores. The replay starts
  // before the first frame.
  static absl::StatusOr<Replay> Open(v1::Record record);

  // Plays one frame; false if there is none left.
  bool Step();
  // Goes to the position after `frame` frames, or to the end.
  void Seek(int frame);

  // Shows everything, since the match is over.
  v1::View View() const;

  const State& state() const { return *state_; }
  const Level& level() const { return level_; }
  const v1::Record& record() const { return record_; }

 private:
  Replay(v1::Record record, Level level);

  v1::Record record_;
  Level level_;
  std::unique_ptr<State> state_;
};

}  // namespace botarena
