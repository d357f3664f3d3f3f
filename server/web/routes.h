// The groups of routes that make up the HTTP port, each from its own file.
#pragma once

#include <functional>
#include <vector>

#include "server/api/admin/administration.h"
#include "server/api/practice.h"
#include "server/web/live_feeds.h"
#include "server/web/replays.h"
#include "server/web/router.h"

namespace botarena::server {

std::vector<Route> ApiRoutes(Api& api);

// /ui/admin/...: the organiser's calls, for the organiser's page.
std::vector<Route> AdminRoutes(const Api& api, Administration& administration);

// `bots` is where gRPC listens.
std::vector<Route> UiRoutes(const Config& config, const Address& bots,
                            Replays& replays, LiveFeeds& feeds,
                            PracticeMatches& visitors);

// /ui/ladders/LADDER/...: what one round was played with, and its matches.
std::vector<Route> RoundRoutes(const Config& config, Store& store, Api& api);

// /site/..., and the addresses that index.html draws.
std::vector<Route> PageRoutes();
HttpResponse NotFoundPage();

// /ui/games, and /ui/starters/LANGUAGE/GAME.zip with what `arena new` writes.
std::vector<Route> GameRoutes(const Config& config, Store& store);

// Each token has one maze at a time, as a practice match in `matches`.
Route CodeAbbeyRoute(const Config& config, Store& store,
                     PracticeMatches& matches);

struct SiteCounts {
  HttpServer::Counts http;
  int spectators = 0;
  int practice_matches = 0;
  int64_t jobs_waiting = 0;
};

std::vector<Route> MonitoringRoutes(const Config& config, Store& store,
                                    Broadcast& broadcast, const Api& api,
                                    std::function<SiteCounts()> count);

}  // namespace botarena::server
