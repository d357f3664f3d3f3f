// Shares the workers' time among accounts.
#pragma once

#include <algorithm>
#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "sdk/base/clock.h"
#include "server/scheduling/backlog.h"

namespace botarena::server {

// The account that has had the least time goes first. An account earns no
// credit while it has no work: it starts level with the least served of those
// that have. Not thread-safe.
class FairShares {
 public:
  // The job with the lowest result goes next. A more pressing need wins, until
  // its account is a minute ahead.
  Duration Turn(int64_t account_id, Need need) const {
    return Served(account_id) +
           std::chrono::minutes(1) * static_cast<int>(need);
  }

  // Call it with the least Served of the accounts that have work waiting.
  void CatchUp(Duration least) { level_ = std::max(level_, least); }

  void Charge(int64_t account_id, Duration time) {
    const Duration before = Served(account_id);
    served_[account_id] = before + time;
  }

  Duration Served(int64_t account_id) const {
    const auto found = served_.find(account_id);
    return found == served_.end() ? level_ : std::max(found->second, level_);
  }

 private:
  absl::flat_hash_map<int64_t, Duration> served_;
  Duration level_{0};
};

}  // namespace botarena::server
