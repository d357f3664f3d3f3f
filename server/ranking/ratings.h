// Keeps each round's standings, so that reading them costs the same however
// many have played.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "sdk/base/clock.h"
#include "server/ranking/standings.h"
#include "server/store/rounds.h"
#include "server/store/store.h"
#include "server/support/pool.h"

namespace botarena::server {

// Thread-safe.
class Ratings {
 public:
  using Reply = absl::StatusOr<std::shared_ptr<const Standings>>;

  explicit Ratings(Store& store) : store_(store) {}

  // As of the round's revision at least, however long that takes.
  Reply Exact(const Round& round);

  // The same if that is quick, or if the round is frozen. Otherwise they are
  // the last standings, and the next are worked out in the background.
  Reply Current(const Round& round);

  // Never waits. Null if the round has not been rated.
  std::shared_ptr<const Standings> Last(int64_t round_id) const;

  // Has the round rated again soon. Calls meanwhile share that work.
  void Refresh(int64_t round_id);

 private:
  struct Rater;
  struct CachedStandings {
    std::shared_ptr<const Standings> standings;
    int64_t revision = -1;
    // The processor time that they took.
    Duration cost{0};
    std::shared_ptr<Rater> rater;
    bool refresh_queued = false;
  };

  CachedStandings CacheOf(int64_t round_id);
  Reply Rate(const Round& round, Rater& rater,
             std::shared_ptr<const Standings> last);

  Store& store_;
  mutable std::mutex mutex_;
  std::map<int64_t, CachedStandings> rounds_;  // Guarded by mutex_.
  Pool background_{1, Pool::Priority::kBackground};
};

}  // namespace botarena::server
