// Time for an engine under test.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <utility>

#include "server/engine/engine_clock.h"

namespace botarena::test {

// Stands still until it is moved. Thread-safe.
class FakeClock final : public server::EngineClock {
 public:
  Instant Now() override { return Instant(Duration(now_)); }

  Duration Tick() override {
    if (const std::function<void()> task = ExchangeTask(nullptr)) task();
    ++ticks_;
    ticks_.notify_all();
    return Duration(stall_.exchange(0));
  }

  void Advance(Duration time) { now_ += time.count(); }
  // The next tick reports it.
  void Stall(Duration time) { stall_ = time.count(); }
  // The engine's thread runs `task` as its next tick begins.
  void AtNextTick(std::function<void()> task) { ExchangeTask(std::move(task)); }

  // Returns once another thread has run a whole tick.
  void AwaitTick() const {
    for (int i = 0; i < 2; ++i) ticks_.wait(ticks_);
  }

 private:
  std::function<void()> ExchangeTask(std::function<void()> task) {
    const std::lock_guard lock(mutex_);
    return std::exchange(task_, std::move(task));
  }

  std::mutex mutex_;
  std::function<void()> task_;  // Guarded by mutex_.
  std::atomic<int64_t> now_ = 0;
  std::atomic<int64_t> stall_ = 0;
  std::atomic<int> ticks_ = 0;
};

}  // namespace botarena::test
