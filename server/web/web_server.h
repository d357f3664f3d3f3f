// All that is served on the HTTP port. See docs/http.md.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "sdk/base/address.h"

namespace botarena::server {

class Administration;
class Api;
class Broadcast;
class Engine;
class Scorekeeper;
class Store;
struct Config;

class WebServer {
 public:
  // The config must have an HTTP address. The engine must be running, until
  // this is destroyed. `bots` is where gRPC listens.
  static absl::StatusOr<std::unique_ptr<WebServer>> Start(
      const Config& config, Store& store, Scorekeeper& scorekeeper,
      Broadcast& broadcast, Api& api, Administration& administration,
      Engine& engine, const Address& bots);
  virtual ~WebServer() = default;

  // With the port that was chosen, if the config asked for 0.
  virtual Address address() const = 0;
};

}  // namespace botarena::server
