// Turns a finished match into all that the page's viewer draws.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "server/web/router.h"

namespace botarena::server {

// Thread-safe. Keeps the latest replays, since an audience asks for the same.
class Replays {
 public:
  Replays(Broadcast& broadcast, Api& api) : broadcast_(broadcast), api_(api) {}

  // Shows the caller what GetRecord would. It may take seconds, and gives up if
  // the call is abandoned.
  absl::StatusOr<HttpResponse> Show(const Call& call);
  // How many frames Show would have to replay.
  int64_t EstimateCost(const Call& call);

  // Cuts short the work in hand.
  void Stop() { stop_.request_stop(); }

 private:
  std::optional<HttpResponse> FindInCache(const std::string& key);
  void AddToCache(const std::string& key, const HttpResponse& response);

  Broadcast& broadcast_;
  Api& api_;
  std::stop_source stop_;
  // Held while a par is computed, so that one thread is left for the rest.
  std::mutex solving_;
  std::mutex mutex_;
  // Oldest first. Both are guarded by mutex_.
  std::deque<std::pair<std::string, HttpResponse>> cache_;
  size_t cached_bytes_ = 0;
};

}  // namespace botarena::server
