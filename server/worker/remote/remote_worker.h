// Offers a Worker on each of this host's cores to a server elsewhere.
#pragma once

#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "server/worker/remote/worker_settings.h"

namespace botarena::server {

// It connects again whenever it has lost the server. Destroying it drops its
// jobs, which the server then gives to others. Thread-safe.
class RemoteWorker {
 public:
  // Fails, and says how to fix the host, if the sandbox does not work. `done`
  // is called once, on another thread, when all cores have drained or the
  // server has refused the worker for good.
  static absl::StatusOr<std::unique_ptr<RemoteWorker>> Start(
      WorkerSettings settings, std::function<void(absl::Status)> done);
  virtual ~RemoteWorker() = default;

  // Finishes the jobs in hand, and takes no more.
  virtual void Drain() = 0;
};

}  // namespace botarena::server
