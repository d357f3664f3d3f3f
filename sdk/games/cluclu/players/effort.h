// Counts a search's work, and tells it when to give up.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <utility>

namespace botarena::cluclu {

// A unit of work takes about a nanosecond, but is counted alike on every host.
using Work = int64_t;

// One thread's allowance of work and time.
class Effort {
 public:
  using Clock = std::chrono::steady_clock;

  Effort(Work allowance, std::optional<Clock::time_point> deadline,
         std::stop_token stop)
      : allowance_(allowance), deadline_(deadline), stop_(std::move(stop)) {}

  // A fresh allowance out of what is left, with the same deadline.
  Effort Part(Work allowance, std::stop_token stop) const {
    return {std::min(allowance, allowance_ - spent_), deadline_,
            std::move(stop)};
  }

  void Spend(Work work) { spent_ += work; }
  void GiveUp() { allowance_ = 0; }
  Work spent() const { return spent_; }

  // May read the clock, so it is not for inner loops.
  bool Exhausted() const {
    return spent_ >= allowance_ || stop_.stop_requested() ||
           (deadline_ && Clock::now() >= *deadline_);
  }

 private:
  Work allowance_;
  Work spent_ = 0;
  std::optional<Clock::time_point> deadline_;
  std::stop_token stop_;
};

}  // namespace botarena::cluclu
