// Spaces out the tries of jobs that keep coming to nothing.
#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "sdk/match/clock.h"
#include "server/store/mishap.h"

namespace botarena::server {

// Once a job is stuck, the wait doubles with each mishap. Not thread-safe.
class Backoff {
 public:
  static constexpr Duration kFirstWait = std::chrono::milliseconds(500);
  static constexpr Duration kLongestWait = std::chrono::seconds(30);

  void OnMishap(const std::string& job, Instant now) {
    std::erase_if(last_, [now](const auto& each) {
      return now - each.second > kLongestWait;
    });
    last_[job] = now;
  }

  // `mishaps` is how many the job has had in a row.
  bool IsDue(const std::string& job, int mishaps, Instant now) const {
    const auto last = last_.find(job);
    if (mishaps < kMishapsToBeStuck || last == last_.end()) return true;
    const int doublings = std::min(mishaps - kMishapsToBeStuck, 10);
    return now - last->second >=
           std::min(kFirstWait * (1 << doublings), kLongestWait);
  }

 private:
  std::map<std::string, Instant> last_;
};

}  // namespace botarena::server
