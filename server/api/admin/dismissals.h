// Sends connected bots away at the organiser's word, whichever server they are
// on.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <thread>

#include "server/store/store.h"

namespace botarena::server {

class Engine;

// Thread-safe. On a shared database it looks for other servers' dismissals
// several times a second.
class Dismissals {
 public:
  Dismissals(Store& store, Engine& engine);

  // Tells the engine of those that were stored since the last call.
  void ApplyNew();

 private:
  absl::Status ReadAndApplyNew();

  Store& store_;
  Engine& engine_;
  std::mutex mutex_;
  std::optional<int64_t> last_id_;  // Guarded by mutex_.
  std::jthread thread_;
};

}  // namespace botarena::server
