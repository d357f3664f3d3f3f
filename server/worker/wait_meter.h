// Measures how long other work on the host keeps a program from its core.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "server/worker/core_wait.h"
#include "server/worker/running_sandbox.h"
#include "server/worker/warden/notice.h"

namespace botarena::server {

// Whatever threads and processes the program starts, the time that has passed
// less a credit is never below the processor time that they have used. Use it
// on the thread that opened the sandbox.
class WaitMeter {
 public:
  struct Credit {
    // What the kernel has counted so far.
    Duration earned{0};
    // The most that it may turn out to be, since the kernel counts a wait only
    // when the wait is over.
    Duration possible{0};
    // Whether other work has surely taken more than can be credited.
    bool starved = false;
  };

  // `sandbox` must outlive the meter.
  explicit WaitMeter(RunningSandbox& sandbox);

  // Begins a turn, and returns its start. The program must have been stopped
  // since the last measurement.
  Instant Begin();
  // The credit from Begin until `now`. See RunningSandbox::ReadTimes.
  absl::StatusOr<Credit> Measure(Instant now);

 private:
  // The least that the core has been idle since Begin.
  Duration ReadIdleSinceBegin() const;

  RunningSandbox& sandbox_;
  CoreWait own_wait_;
  int core_;
  warden::Times times_;

  // As they were at Begin.
  Instant began_;
  warden::Times times_before_;
  Duration own_wait_before_{0};
  std::optional<int64_t> idle_ticks_before_;
};

}  // namespace botarena::server
