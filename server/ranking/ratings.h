// Ratings in games of several seats, fitted to a round's pairwise totals.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "sdk/match/clock.h"
#include "server/ranking/standings.h"
#include "server/store/rounds.h"
#include "server/store/store.h"
#include "server/support/pool.h"

namespace botarena::server {

// Immutable.
struct Fit {
  // Every version that has played in the round, by id.
  std::map<int64_t, RatedVersion> versions;
  // The sum of their matches, which tells whether the fit is stale.
  int64_t seats_played = 0;
  Duration cost{0};
};

// Keeps the last fit of each round. Thread-safe.
class Ratings {
 public:
  explicit Ratings(Store& store) : store_(store) {}

  // Up to date if fitting is quick. Otherwise it is the last fit, and the next
  // is made in the background.
  absl::StatusOr<std::shared_ptr<const Fit>> Current(const Round& round);

  // Never waits. Null if the round has not been fitted.
  std::shared_ptr<const Fit> Last(int64_t round_id) const;

  // Has the round fitted again soon. Calls meanwhile share that fit.
  void Refresh(int64_t round_id);

 private:
  // What one fit of a round leaves for the next.
  struct Fitter;
  struct Kept {
    std::shared_ptr<const Fit> fit;
    std::shared_ptr<Fitter> fitter;
    bool refresh_queued = false;
  };

  Fitter& FitterOf(int64_t round_id);
  absl::StatusOr<std::shared_ptr<const Fit>> Refit(const Round& round);

  Store& store_;
  mutable std::mutex mutex_;
  std::map<int64_t, Kept> rounds_;  // Guarded by mutex_.
  Pool background_{1, Pool::Priority::kBackground};
};

}  // namespace botarena::server
