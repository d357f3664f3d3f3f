#include "server/worker/wait_meter.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

#include "sdk/base/status.h"

namespace botarena::server {
namespace {

// Credit is capped at kBaseCredit plus a multiple of the run time, so that a
// program that lowers its own priority or yields cannot hold a worker for long.
constexpr Duration kBaseCredit = std::chrono::seconds(1);
constexpr int kCreditPerRunTime = 20;

// The longest that a thread is taken to wait for its core at a stretch.
constexpr Duration kLongestUncountedWait = std::chrono::seconds(1);

std::optional<int64_t> ReadIdleTicks(int core) {
  const std::string wanted = absl::StrCat("cpu", core);
  std::ifstream file("/proc/stat");
  for (std::string name; file >> name && name.starts_with("cpu");) {
    int64_t user, nice, system, idle, waiting_for_disk;
    file >> user >> nice >> system >> idle >> waiting_for_disk;
    if (file && name == wanted) return idle + waiting_for_disk;
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return std::nullopt;
}

}  // namespace

WaitMeter::WaitMeter(RunningSandbox& sandbox)
    : sandbox_(sandbox), core_(sched_getcpu()) {}

Instant WaitMeter::Begin() {
  times_before_ = times_;
  idle_ticks_before_ = ReadIdleTicks(core_);
  own_wait_before_ = own_wait_.Read();
  return began_ = SteadyNow();
}

absl::StatusOr<WaitMeter::Credit> WaitMeter::Measure(Instant now) {
  // An answer lies unread while this thread waits for the same core.
  const Duration own_wait = own_wait_.Read() - own_wait_before_;
  ARENA_ASSIGN_OR_RETURN(times_, sandbox_.ReadTimes());
  const auto added = [this](int64_t warden::Times::*field) {
    return Duration((times_.*field - times_before_.*field) / 1000);
  };
  const Duration running = added(&warden::Times::running_ns);
  const Duration waiting = added(&warden::Times::waiting_ns) + own_wait;
  const Duration surely_kept = added(&warden::Times::surely_kept_ns);

  // Threads also wait for each other, and several at once, so their sum counts
  // only as far as the core has run something else. A core can be idle and yet
  // withheld, by a container's quota, which is what `surely_kept` shows.
  Duration taken = std::max(now - began_ - running, Duration(0));
  if (surely_kept < taken) {
    taken = std::max(surely_kept, taken - ReadIdleSinceBegin());
  }
  const Duration most = kBaseCredit + kCreditPerRunTime * running;
  return Credit{
      .earned = std::min({taken, waiting, most}),
      .possible = std::min({taken, waiting + kLongestUncountedWait, most}),
      .starved = surely_kept > most};
}

Duration WaitMeter::ReadIdleSinceBegin() const {
  const Duration tick =
      Duration(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK);
  if (!idle_ticks_before_ || SteadyNow() - began_ < tick) return Duration(0);
  // The count is rounded down, so its last tick may have only just begun.
  const int64_t ticks =
      ReadIdleTicks(core_).value_or(0) - *idle_ticks_before_ - 1;
  return tick * std::max<int64_t>(ticks, 0);
}

}  // namespace botarena::server
