// The site's own files, which are built into the program.
#pragma once

#include <vector>

#include "server/web/router.h"

namespace botarena::server {

// /site/..., and the addresses that index.html draws.
std::vector<Route> PageRoutes();

}  // namespace botarena::server
