#include "sdk/match/transcript.h"

#include "sdk/base/status.h"
#include "sdk/games/text_game.h"
#include "sdk/match/results.h"

namespace botarena {

TranscriptCursor::TranscriptCursor(const v1::Record& record)
    : record_(&record), scores_(record.setup().seats()) {}

bool TranscriptCursor::Next() {
  if (steps_ == record_->steps_size()) return false;
  const v1::Step& step = record_->steps(steps_++);
  std::ranges::copy(step.scores(), scores_.begin());
  if (step.has_view()) view_ = whole_view_ = &step.view();
  if (step.has_secret_view()) whole_view_ = &step.secret_view();
  return true;
}

const v1::Step::Ask* TranscriptCursor::AskOf(int seat) const {
  if (steps_ == 0) return nullptr;
  for (const v1::Step::Ask& ask : record_->steps(steps_ - 1).asks()) {
    if (ask.seat() == seat) return &ask;
  }
  return nullptr;
}

void TranscriptCursor::WriteStart(v1::Start& start) const {
  const v1::Setup& setup = record_->setup();
  *start.mutable_options() = setup.options();
  start.mutable_text()->set_game(setup.game());
  start.mutable_text()->set_seats(setup.seats());
}

void TranscriptCursor::WriteFrame(int seat, v1::Frame& frame) const {
  const v1::Step::Ask& ask = *AskOf(seat);
  frame.mutable_text()->set_input(ask.input());
  frame.mutable_text()->set_lines(ask.lines());
}

v1::View TranscriptCursor::View(Sight sight) const {
  v1::View view;
  view.set_frame(frame());
  SetScores(scores_, view);
  *view.mutable_text() = *(sight == Sight::kEverything ? whole_view_ : view_);
  return view;
}

absl::Status CheckTranscript(const v1::Record& record) {
  const int seats = record.seats_size();
  const auto is_score = [](double score) { return std::isfinite(score); };
  const auto fits = [&](const v1::Step& step) {
    return (step.scores().empty() || step.scores_size() == seats) &&
           std::ranges::all_of(step.scores(), is_score);
  };
  if (seats < 1 || seats > kMostSeats || seats != record.setup().seats() ||
      record.frames() != std::max(record.steps_size() - 1, 0) ||
      !std::ranges::all_of(record.steps(), fits)) {
    return Invalid("the record's steps do not fit its seats and frames");
  }
  return absl::OkStatus();
}

}  // namespace botarena
