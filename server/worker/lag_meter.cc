#include "server/worker/lag_meter.h"

#include <algorithm>

#include "server/worker/core_wait.h"

namespace botarena::server {
namespace {

constexpr Duration kTick = std::chrono::milliseconds(5);
// Anything shorter is a timer's ordinary lateness.
constexpr Duration kShortestStall = std::chrono::milliseconds(2);
constexpr size_t kStallsKept = 1024;

// Returns how long locking took. That time is not a stall, since a bot can keep
// the lock's holder from its core.
Duration Relock(std::unique_lock<std::mutex>& lock) {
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
  const CoreWait core_wait;
  Duration waited(0);
  Duration locked_out(0);
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return users_ > 0; })) {
    // The clock is read first, so that no wait for a core counts as a stall.
    const Instant now = SteadyNow();
    const Duration waited_before = waited;
    waited = core_wait.Read();
    const Instant woken = now - (waited - waited_before) - locked_out;
    if (woken - due_ >= kShortestStall) {
      stalls_.push_back({due_, woken});
      if (stalls_.size() > kStallsKept) stalls_.pop_front();
    }
    const Instant due = due_ = SteadyNow() + kTick;
    changed_.notify_all();
    lock.unlock();
    std::this_thread::sleep_until(due);
    locked_out = Relock(lock);
  }
}

}  // namespace botarena::server
