// The starter bots, as zip archives.
#pragma once

#include "server/web/router.h"

namespace botarena::server {

// /ui/starters/LANGUAGE/GAME.zip has the files that `arena new` writes.
Route StarterRoute();

}  // namespace botarena::server
