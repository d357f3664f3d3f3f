// The worker inside a server.
#pragma once

#include <memory>
#include <thread>
#include <vector>

#include "server/lobby/engine.h"
#include "server/worker/slot.h"

namespace botarena::server {

// Destroy it once the engine has stopped, and before the engine.
class OwnCores {
 public:
  // Offers the config's number of cores to `engine`. Fails, and says how to
  // mend that, if the sandbox does not work.
  static absl::StatusOr<std::unique_ptr<OwnCores>> Start(Services& services,
                                                         Engine& engine);

 private:
  OwnCores() = default;

  std::unique_ptr<Workshop> workshop_;
  std::vector<std::unique_ptr<Slot>> slots_;
  std::jthread tool_watcher_;
};

}  // namespace botarena::server
