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

  // Makes `listed` the ladders that this server runs. Those that are played as
  // before keep their addresses, their bots and their tables. One call at a
  // time.
  absl::Status Install(std::vector<Ladder> listed);
  // Builds and checks their own games, unless they are running already.
  absl::Status LoadGames(std::vector<Ladder>& listed);

  const Config config;
  const std::unique_ptr<Store> store;
  Ratings ratings{*store};
  Scorekeeper scorekeeper{*store, ratings, *config.ladders};
  House house{config, *store, scorekeeper};
  Broadcast broadcast;
  // Of the ladders that were last installed, and of their reload, if any.
  std::string hash_of_ladders;
  int64_t reload_id = 0;
};

}  // namespace botarena::server
