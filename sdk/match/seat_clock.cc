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

void SeatClock::Start(int frame, Instant now, std::optional<Duration> time) {
  frame_ = frame;
  budget_ = time.value_or(milliseconds(frame == 0   ? clock_.ready_ms()
                                       : frame == 1 ? clock_.first_frame_ms()
                                                    : clock_.frame_ms()));
  if (frame == 1) budget_ += carried_over_;
  started_ = now;
  if (!limited_) return;
  deadline_ = now + budget_ + timing_.allowance;
  if (frame > 0) deadline_ += bank_;
}

Duration SeatClock::Stop(Instant now) {
  last_think_ = std::max(now - started_, Duration(0));
  const Duration overrun = last_think_ - budget_ - timing_.allowance;
  overran_ = limited_ && frame_ > 0 && overrun > Duration(0);
  if (overran_) bank_ -= std::min(overrun, bank_);
  if (frame_ == 0 && !timing_.has_handshake) {
    carried_over_ = std::max(budget_ - last_think_, Duration(0));
  }
  deadline_ = kNever;
  return last_think_;
}

void SeatClock::Write(Instant now, v1::Frame& frame) const {
  // The message may have been another seat's.
  frame.clear_time_left_ms();
  frame.clear_bank_ms();
  frame.clear_last_think_ms();
  frame.clear_last_move();
  if (limited_) {
    const Duration left = budget_ - (now - started_);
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
      FormatDuration(std::chrono::ceil<milliseconds>(budget_));
  if (frame_ == 0) return absl::StrCat("the bot was not ready within ", budget);
  return absl::StrCat("no move came within the frame's ", budget, " and the ",
                      FormatDuration(std::chrono::floor<milliseconds>(bank_)),
                      " left in the bank");
}

}  // namespace botarena
