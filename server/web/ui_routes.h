// /ui: what the site's pages need beyond the public calls. It may change with
// any release.
#pragma once

#include <vector>

#include "server/web/live_feeds.h"
#include "server/web/practice.h"
#include "server/web/replays.h"
#include "server/web/router.h"

namespace botarena::server {

// `bots` is where gRPC listens.
std::vector<Route> UiRoutes(const Config& config, const Address& bots,
                            Replays& replays, LiveFeeds& feeds,
                            PracticeDesk& visitors);

}  // namespace botarena::server
