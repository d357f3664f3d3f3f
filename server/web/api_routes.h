// /api/v1: the calls of gRPC, as JSON.
#pragma once

#include <vector>

#include "server/web/router.h"

namespace botarena::server {

std::vector<Route> ApiRoutes(Api& api);

}  // namespace botarena::server
