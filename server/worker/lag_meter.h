// Notices when this process stands still: stopped, swapped out, or on a paused
// virtual machine. Waiting for a busy core is no stall, since a bot could bring
// that about.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <stop_token>
#include <thread>

#include "sdk/base/clock.h"

namespace botarena::server {

// Thread-safe.
class LagMeter {
 public:
  struct Lag {
    Duration total{0};
    Duration longest{0};
  };

  // The meter runs only while it has a user, so that an idle host sleeps.
  class Use {
   public:
    explicit Use(LagMeter& meter);
    Use(const Use&) = delete;
    ~Use();

   private:
    LagMeter& meter_;
  };

  LagMeter();

  // The stalls between two recent instants. Needs a Use from before `begin`.
  Lag Between(Instant begin, Instant end);

 private:
  struct Stall {
    Instant begin;
    Instant end;
  };

  void Run(const std::stop_token& stop);

  // Guards all but the thread.
  std::mutex mutex_;
  std::condition_variable_any changed_;
  int users_ = 0;
  // When the meter should next wake. Every stall before it is known.
  Instant due_;
  std::deque<Stall> stalls_;
  std::jthread thread_;
};

}  // namespace botarena::server
