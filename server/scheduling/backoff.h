// Spaces out the tries of jobs that keep coming to nothing.
#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "sdk/base/clock.h"
#include "server/store/job_failure.h"

namespace botarena::server {

// Once a job is stuck, the wait doubles with each failure. Not thread-safe.
class Backoff {
 public:
  static constexpr Duration kFirstWait = std::chrono::milliseconds(500);
  static constexpr Duration kLongestWait = std::chrono::seconds(30);

  void OnFailure(const std::string& job, Instant now) {
    std::erase_if(last_, [now](const auto& each) {
      return now - each.second > kLongestWait;
    });
    last_[job] = now;
  }

  // `failures` is how many the job has had in a row.
  bool IsDue(const std::string& job, int failures, Instant now) const {
    const auto last = last_.find(job);
    if (failures < kFailuresToBeStuck || last == last_.end()) return true;
    const int doublings = std::min(failures - kFailuresToBeStuck, 10);
    return now - last->second >=
           std::min(kFirstWait * (1 << doublings), kLongestWait);
  }

 private:
  std::map<std::string, Instant> last_;
};

}  // namespace botarena::server
