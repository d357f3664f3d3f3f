// The views of one live match, filled by one thread and shown by another.
#pragma once

#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "sdk/cpp/client.h"

namespace botarena::client {

// Reads as fast as the server sends, so that a match played too fast to see can
// be shown at a human pace. It takes only the first match of a ladder.
class LiveMatch {
 public:
  struct Snapshot {
    // Empty until a match has begun; with the result once it has ended.
    std::optional<v1::Match> match;
    // The view at the position that was asked for, or the nearest to it.
    std::optional<v1::View> view;
    int last_position = -1;
    // The stream's status, once it has ended.
    std::optional<absl::Status> end;
  };

  // `client` must outlive this object.
  LiveMatch(const Client& client, const v1::WatchRequest& request);

  Snapshot At(int position) const;

 private:
  bool Store(v1::WatchResponse& news);

  mutable std::mutex mutex_;
  // All guarded by mutex_.
  std::optional<v1::Match> match_;
  std::vector<v1::View> views_;
  std::optional<absl::Status> end_;
  std::jthread reader_;
};

}  // namespace botarena::client
