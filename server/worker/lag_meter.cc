#include "server/worker/lag_meter.h"

#include <algorithm>

#include "server/worker/scheduler_times.h"

namespace botarena::server {
namespace {

constexpr Duration kTick = std::chrono::milliseconds(5);
// Anything shorter is a timer's ordinary lateness.
constexpr Duration kShortestStall = std::chrono::milliseconds(2);
constexpr size_t kStallsKept = 1024;

// Returns the time that this took. It is no stall, since a bot can keep the
// lock's holder from its core.
Duration Retake(std::unique_lock<std::mutex>& lock) {
  if (lock.try_lock()) return Duration(0);
  const Instant began = SteadyNow();
  lock.lock();
  return SteadyNow() - began;
}

}  // namespace

LagMeter::Use::Use(LagMeter& meter) : meter_(meter) {
  const std::lock_guard lock(meter_.mutex_);
  if (meter_.users_++ == 0) meter_.due_ = SteadyNow();
  meter_.changed_.notify_all();
}

LagMeter::Use::~Use() {
  const std::lock_guard lock(meter_.mutex_);
  --meter_.users_;
}

LagMeter::LagMeter()
    : thread_([this](const std::stop_token& stop) { Run(stop); }) {}

LagMeter::Lag LagMeter::Between(Instant begin, Instant end) {
  Lag lag;
  if (end - begin < kShortestStall) return lag;
  std::unique_lock lock(mutex_);
  // After a stall, the caller may wake before the meter does.
  changed_.wait(lock, [&] { return end - due_ < kShortestStall; });
  for (const Stall& stall : stalls_) {
    const Duration overlap =
        std::min(stall.end, end) - std::max(stall.begin, begin);
    lag.total += std::max(overlap, Duration(0));
    lag.longest = std::max(lag.longest, overlap);
  }
  return lag;
}

void LagMeter::Run(const std::stop_token& stop) {
  const child::Descriptor times = OpenSchedulerTimes("thread-self");
  Duration waited(0);
  Duration locked_out(0);
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return users_ > 0; })) {
    // In this order, no wait for a core can pass for a stall.
    const Instant now = SteadyNow();
    const Duration waited_before = waited;
    waited =
        ReadSchedulerTimes(times).value_or(SchedulerTimes()).waiting_for_core;
    const Instant woken = now - (waited - waited_before) - locked_out;
    if (woken - due_ >= kShortestStall) {
      stalls_.push_back({due_, woken});
      if (stalls_.size() > kStallsKept) stalls_.pop_front();
    }
    const Instant due = due_ = SteadyNow() + kTick;
    changed_.notify_all();
    lock.unlock();
    std::this_thread::sleep_until(due);
    locked_out = Retake(lock);
  }
}

}  // namespace botarena::server
