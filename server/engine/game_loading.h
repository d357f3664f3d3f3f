// Gets a server's own games ready to play.
#pragma once

#include "server/config/config.h"
#include "server/store/store.h"

namespace botarena::server {

// Copies each ladder's game folder into the store, builds it unless that has
// been done, gives it a sandbox, and checks its referee quickly. A referee that
// cannot play at all is an error, and its other faults are logged. Skips the
// games that it has been through before.
absl::Status LoadOwnGames(const std::vector<Ladder>& ladders,
                          const Config& config, Store& store);

}  // namespace botarena::server
