// Sends connected bots away at the organiser's word, whichever server they are
// on.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "server/store/store.h"

namespace botarena::server {

class Engine;

// For the transactions that revoke an account's tokens, and withdraw a name.
absl::Status DismissAccount(Sql& sql, int64_t account_id);
absl::Status DismissBot(Sql& sql, const std::string& ladder,
                        const std::string& bot);

// Thread-safe. On a shared database it looks for other servers' dismissals
// several times a second.
class Dismissals {
 public:
  Dismissals(Store& store, Engine& engine);

  // Tells the engine of those that were stored since the last call.
  void CarryOut();

 private:
  absl::Status CarryOutNew();

  Store& store_;
  Engine& engine_;
  std::mutex mutex_;
  std::optional<int64_t> last_id_;  // Guarded by mutex_.
  std::jthread thread_;
};

}  // namespace botarena::server
