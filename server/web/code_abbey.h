// CodeAbbey's interface to the maze. See docs/http.md.
#pragma once

#include "server/web/practice.h"
#include "server/web/router.h"

namespace botarena::server {

// Each token has one maze at a time, as a practice match at `desk`.
Route CodeAbbeyRoute(Services& services, PracticeDesk& desk);

}  // namespace botarena::server
