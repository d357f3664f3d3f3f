// The time by which bots are judged.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "sdk/base/clock.h"

namespace botarena::server {

// How often the engine looks at its deadlines.
inline constexpr Duration kTickInterval = std::chrono::milliseconds(20);

// Used on the engine's thread only.
class EngineClock {
 public:
  virtual ~EngineClock() = default;

  virtual Instant Now() = 0;
  // Called every kTickInterval. Returns how long the host has just stalled.
  virtual Duration Tick() = 0;
};

// Stands still while a tick is overdue. Ticks queue up with the bots' moves, so
// whatever delays a move inside this host delays a tick too, and is charged to
// nobody.
class HostClock final : public EngineClock {
 public:
  explicit HostClock(std::function<Instant()> real_time = SteadyNow,
                     std::function<Duration()> cpu_time = ThreadCpuTime)
      : real_time_(std::move(real_time)), cpu_time_(std::move(cpu_time)) {}

  Instant Now() override { return std::min(real_time_(), overdue_at_) - lag_; }

  Duration Tick() override {
    const Instant now = real_time_();
    const Duration late = now > overdue_at_ ? now - overdue_at_ : Duration(0);
    lag_ += late;
    overdue_at_ = now + kTickInterval + kTimerSlack;
    // Being kept busy is no stall, or a bot could have its match made void.
    const Duration before = std::exchange(worked_, cpu_time_());
    return std::max(late - (worked_ - before), Duration(0));
  }

 private:
  // A timer on an idle host fires within this.
  static constexpr Duration kTimerSlack = std::chrono::milliseconds(3);

  std::function<Instant()> real_time_;
  std::function<Duration()> cpu_time_;
  Duration worked_{0};
  Instant overdue_at_ = kNever;
  Duration lag_{0};
};

}  // namespace botarena::server
