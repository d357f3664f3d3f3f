// Whether the server can do its work.
#pragma once

#include <atomic>
#include <thread>

#include "sdk/base/clock.h"
#include "server/store/store.h"

namespace botarena::server {

// An error if the database does not answer, or would refuse a write. May wait.
absl::Status CheckDatabase(Store& store);

// Checks the database on a thread of its own, so that asking never waits.
// Thread-safe.
class HealthMonitor {
 public:
  explicit HealthMonitor(Store& store);

  bool IsServing() const;
  // From now on it is not.
  void Stop() { thread_.request_stop(); }

 private:
  // The last check, if it passed, holds until then.
  std::atomic<Instant> serving_until_;
  std::jthread thread_;
};

}  // namespace botarena::server
