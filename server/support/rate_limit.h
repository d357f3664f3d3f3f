// Refuses a caller who acts too often.
#pragma once

#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sdk/match/clock.h"

namespace botarena::server {

// Thread-safe.
class RateLimit {
 public:
  // Each caller may act `burst` times at once, and then `per_minute`.
  RateLimit(std::string what, int burst, int per_minute)
      : what_(std::move(what)), burst_(burst), per_minute_(per_minute) {}

  absl::Status Take(int64_t caller, Instant now) {
    const Duration cost = Duration(std::chrono::minutes(1)) / per_minute_;
    const std::lock_guard lock(mutex_);
    Instant& rested = rested_at_[caller];
    const Instant next = std::max(rested, now) + cost;
    if (next - now > burst_ * cost) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "too many ", what_, "; the limit is ", per_minute_, " a minute"));
    }
    rested = next;
    return absl::OkStatus();
  }

 private:
  const std::string what_;
  const int burst_;
  const int per_minute_;
  std::mutex mutex_;
  // When each caller has its whole burst again. Guarded by mutex_.
  std::map<int64_t, Instant> rested_at_;
};

}  // namespace botarena::server
