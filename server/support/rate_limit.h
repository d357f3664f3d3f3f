// Refuses a caller who acts too often.
#pragma once

#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/clock.h"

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
    ForgetIdleCallers(now);
    Instant& refilled_at = refilled_at_[caller];
    const Instant next = std::max(refilled_at, now) + cost;
    if (next - now > burst_ * cost) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "too many ", what_, "; the limit is ", per_minute_, " a minute"));
    }
    refilled_at = next;
    return absl::OkStatus();
  }

 private:
  // Keeps the map in proportion to the callers who have acted lately.
  void ForgetIdleCallers(Instant now) {
    if (refilled_at_.size() <= 2 * kept_) return;
    std::erase_if(refilled_at_,
                  [now](const auto& it) { return it.second <= now; });
    kept_ = refilled_at_.size();
  }

  const std::string what_;
  const int burst_;
  const int per_minute_;
  std::mutex mutex_;
  // When each caller has its whole burst again. Guarded by mutex_.
  std::map<int64_t, Instant> refilled_at_;
  // How many were left by the last ForgetIdleCallers. Guarded by mutex_.
  size_t kept_ = 0;
};

}  // namespace botarena::server
