// The site's own files, which are built into the program.
#pragma once

#include <vector>

#include "server/web/router.h"

namespace botarena::server {

// /site/..., and the addresses that index.html draws.
std::vector<Route> PageRoutes();

// Says that there is no page at an address.
HttpResponse LostPage();

}  // namespace botarena::server
