// A whole arena: the engine and its services behind their ports.
#pragma once

#include <memory>
#include <optional>

#include "sdk/cpp/logins.h"
#include "sdk/process/descriptor.h"
#include "server/api/api.h"
#include "server/engine/engine.h"
#include "server/engine/local_workers.h"
#include "server/peers/peers.h"
#include "server/rpc/rpc_server.h"
#include "server/web/web_server.h"

namespace botarena::server {

// Destroying it voids the running matches, tells their bots, and closes the
// database.
class Server {
 public:
  // `clock` must outlive the server.
  static absl::StatusOr<std::unique_ptr<Server>> Start(Config config,
                                                       EngineClock& clock);
  ~Server();

  // With the port that was chosen, if the config asked for 0.
  Address address() const;
  // As Admin.Reload, without confirming. The outcome goes to the log.
  void Reload();
  // The config must have one.
  Address http_address() const { return web_->address(); }

 private:
  Server() = default;

  absl::Status ServeHttp();

  child::Descriptor database_claim_;
  std::unique_ptr<Services> services_;
  // Null on SQLite. It outlasts the engine, to pass on the last results.
  std::unique_ptr<Peers> peers_;
  std::unique_ptr<Api> api_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<LocalWorkers> local_workers_;
  std::unique_ptr<Administration> administration_;
  std::unique_ptr<RpcServer> rpc_;
  std::optional<KeyFile> key_file_;
  std::unique_ptr<WebServer> web_;
};

}  // namespace botarena::server
