// Owns the parts of a server that any thread may use. The server and the engine
// hand each of their own parts only those that it needs.
#pragma once

#include <memory>

#include "server/config/config.h"
#include "server/ranking/ratings.h"
#include "server/ranking/scorekeeper.h"
#include "server/scheduling/house.h"
#include "server/spectate/broadcast.h"
#include "server/store/store.h"

namespace botarena::server {

// Each member uses only those above it.
struct Services {
  // Opens the database and the ladders' rounds, and starts the background work
  // that is outstanding.
  static absl::StatusOr<std::unique_ptr<Services>> Open(Config config);

  const Config config;
  const std::unique_ptr<Store> store;
  Ratings ratings{*store};
  Scorekeeper scorekeeper{*store, ratings, config.ladders};
  House house{config, *store, scorekeeper};
  Broadcast broadcast;
};

}  // namespace botarena::server
