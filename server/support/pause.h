// Sleeping on a thread that may be told to stop.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace botarena::server {

// Sleeps for `time`. Returns false, at once, if `stop` fires.
inline bool Pause(const std::stop_token& stop, std::chrono::microseconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time,
                                         [] { return false; });
  return !stop.stop_requested();
}

}  // namespace botarena::server
