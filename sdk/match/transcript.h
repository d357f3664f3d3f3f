// Reads an own game's positions from the steps of its record.
#pragma once

#include <algorithm>
#include <vector>

#include "absl/status/status.h"
#include "botarena/v1/record.pb.h"
#include "sdk/games/state.h"

namespace botarena {

// Follows the steps of one record, which may still be growing. A step leaves
// out the scores and views that are as before.
class TranscriptCursor {
 public:
  // It begins before the first step. `record` must outlive it.
  explicit TranscriptCursor(const v1::Record& record);

  // Moves to the next step; false if there is none.
  bool Next();

  // Frames played; 0 before the first step too.
  int frame() const { return std::max(steps_ - 1, 0); }
  const std::vector<double>& scores() const { return scores_; }
  // Null unless the present step asks `seat`.
  const v1::Step::Ask* AskOf(int seat) const;

  // Each adds the game's part, as Rules do. A frame needs an AskOf.
  void WriteStart(v1::Start& start) const;
  void WriteFrame(int seat, v1::Frame& frame) const;
  v1::View View(Sight sight) const;

 private:
  const v1::Record* record_;
  // How many it has been through.
  int steps_ = 0;
  std::vector<double> scores_;
  const v1::text::View* view_ = &v1::text::View::default_instance();
  const v1::text::View* whole_view_ = view_;
};

// Refuses an own game's record whose parts do not fit together.
absl::Status CheckTranscript(const v1::Record& record);

}  // namespace botarena
