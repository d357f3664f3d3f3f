// /healthz, and /metrics in Prometheus's text format.
#pragma once

#include <functional>
#include <vector>

#include "server/web/router.h"

namespace botarena::server {

struct SiteCounts {
  HttpServer::Counts http;
  int spectators = 0;
  int practice_matches = 0;
};

std::vector<Route> MonitoringRoutes(Services& services, const Api& api,
                                    std::function<SiteCounts()> count);

}  // namespace botarena::server
