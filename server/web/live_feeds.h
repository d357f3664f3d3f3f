// Running matches as server-sent events.
#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "server/api/api.h"
#include "server/support/fair_places.h"
#include "server/web/http.h"

namespace botarena::server {

// All who watch the same thing share one feed, which is a single anonymous
// spectator to the engine and encodes each view once. One thread serves all the
// feeds. Thread-safe.
class LiveFeeds {
 public:
  static constexpr int kMostSpectators = 4096;
  // A stream with more than this queued is sent no views, and later the newest.
  static constexpr size_t kMostQueuedBytes = 256 << 10;

  LiveFeeds(const Config& config, Broadcast& broadcast, Api& api);
  ~LiveFeeds();

  // Both may wait for the database.
  absl::StatusOr<HttpResponse> WatchMatch(const std::string& match_id,
                                          const Claimant& visitor);
  absl::StatusOr<HttpResponse> FollowLadder(const std::string& name,
                                            const Claimant& visitor);

  int spectators() const { return spectators_; }

 private:
  class Feed;
  // A match's id with its spectator, or else a ladder.
  struct Subject {
    std::string match_id;
    std::shared_ptr<Spectator> spectator;
    const Ladder* ladder = nullptr;
  };
  struct Arrival {
    Subject subject;
    std::shared_ptr<EventStream> stream;
    std::shared_ptr<const FairPlaces::Place> place;
  };

  absl::StatusOr<HttpResponse> StreamOf(Subject subject,
                                        const Claimant& visitor);
  void Run(const std::stop_token& stop);

  const Config& config_;
  Broadcast& broadcast_;
  Api& api_;
  FairPlaces places_{kMostSpectators, "spectators on its site"};
  std::atomic<int> spectators_ = 0;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::vector<Arrival> arrivals_;  // Guarded by mutex_.
  std::jthread thread_;
};

}  // namespace botarena::server
