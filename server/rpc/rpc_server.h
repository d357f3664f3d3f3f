// The gRPC port.
#pragma once

#include <memory>
#include <string>

#include "server/api/admin/administration.h"
#include "server/api/api.h"
#include "server/engine/engine.h"

namespace botarena::server {

// Destroying it stops the engine, lets the last results out, and closes the
// port.
class RpcServer {
 public:
  static absl::StatusOr<std::unique_ptr<RpcServer>> Start(
      const Config& config, Store& store, Broadcast& broadcast, Api& api,
      Administration& administration, Engine& engine,
      const std::string& worker_token);
  virtual ~RpcServer() = default;

  // The port that was chosen, if the config asked for port 0.
  virtual int port() const = 0;
};

}  // namespace botarena::server
