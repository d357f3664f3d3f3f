// The workers inside a server.
#pragma once

#include <memory>
#include <thread>
#include <vector>

#include "server/engine/engine.h"
#include "server/worker/worker.h"

namespace botarena::server {

// Destroy it once the engine has stopped, and before the engine.
class LocalWorkers {
 public:
  // Offers the config's number of cores to `engine`. Fails, and says how to
  // mend that, if the sandbox does not work.
  static absl::StatusOr<std::unique_ptr<LocalWorkers>> Start(
      const Config& config, Store& store, Engine& engine);

 private:
  LocalWorkers() = default;

  std::unique_ptr<WorkerHost> worker_host_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::jthread tool_watcher_;
};

}  // namespace botarena::server
