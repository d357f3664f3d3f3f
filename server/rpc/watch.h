// What a Watch call does, apart from any transport.
#pragma once

#include <atomic>
#include <functional>

#include "server/rpc/api.h"

namespace botarena::server {

// The spectator's end of a call.
struct Viewer {
  // May block for as long as the spectator does not read. False once it is
  // gone.
  std::function<bool(const v1::WatchResponse&)> send;
  std::function<bool()> is_gone;
};

// Refuses those who have no account while the ladder's level is sealed.
absl::Status CheckMayFollow(const Ladder& ladder, int64_t account_id);

// Thread-safe.
class WatchDesk {
 public:
  WatchDesk(Services& services, Api& api) : services_(services), api_(api) {}

  // Occupies the calling thread until the match ends or the viewer is gone.
  absl::Status Watch(const Caller& caller, const v1::WatchRequest& request,
                     const Viewer& viewer);

 private:
  absl::Status ShowFinished(const Caller& caller,
                            const v1::WatchRequest& request,
                            const Viewer& viewer);

  Services& services_;
  Api& api_;
  std::atomic<int> spectators_ = 0;
  // Those of them who have no account.
  std::atomic<int> strangers_ = 0;
};

}  // namespace botarena::server
