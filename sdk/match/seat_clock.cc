#include "sdk/match/seat_clock.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace botarena {

using std::chrono::milliseconds;

SeatClock::SeatClock(const v1::Clock& clock, SeatTiming timing)
    : clock_(clock),
      timing_(timing),
      limited_(!IsOff(clock) && !timing.exempt),
      bank_(milliseconds(clock.bank_ms())) {}

void SeatClock::Start(int frame, Instant now) {
  frame_ = frame;
  started_ = now;
  if (!limited_) return;
  deadline_ = now + BudgetFor(frame) + timing_.allowance;
  if (frame > 0) deadline_ += bank_;
}

Duration SeatClock::Stop(Instant now) {
  last_think_ = std::max(now - started_, Duration(0));
  const Duration overrun = last_think_ - BudgetFor(frame_) - timing_.allowance;
  overran_ = limited_ && frame_ > 0 && overrun > Duration(0);
  if (overran_) bank_ -= std::min(overrun, bank_);
  if (frame_ == 0 && !timing_.has_handshake) {
    carried_over_ = std::max(BudgetFor(0) - last_think_, Duration(0));
  }
  deadline_ = kNever;
  return last_think_;
}

void SeatClock::Write(Instant now, v1::Frame& frame) const {
  if (limited_) {
    const Duration left = BudgetFor(frame_) - (now - started_);
    frame.set_time_left_ms(ToMilliseconds(std::max(left, Duration(0))));
    frame.set_bank_ms(ToMilliseconds(bank_ + std::min(left, Duration(0))));
  }
  if (frame_ > 1) {
    frame.set_last_think_ms(ToMilliseconds(last_think_));
    frame.set_last_move(overran_ ? v1::MOVE_FATE_OVERRAN
                                 : v1::MOVE_FATE_ON_TIME);
  }
}

std::string SeatClock::DescribeTimeout() const {
  const std::string budget =
      FormatDuration(std::chrono::ceil<milliseconds>(BudgetFor(frame_)));
  if (frame_ == 0) return absl::StrCat("the bot was not ready within ", budget);
  return absl::StrCat("no move came within the frame's ", budget, " and the ",
                      FormatDuration(std::chrono::floor<milliseconds>(bank_)),
                      " left in the bank");
}

Duration SeatClock::BudgetFor(int frame) const {
  if (frame == 0) return milliseconds(clock_.ready_ms());
  if (frame > 1) return milliseconds(clock_.frame_ms());
  return milliseconds(clock_.first_frame_ms()) + carried_over_;
}

}  // namespace botarena
