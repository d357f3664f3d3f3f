// Keeps a second server off an SQLite file, since a server that is alone on its
// database takes over all the work that it finds there.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "sdk/match/child/descriptor.h"

namespace botarena::server {

// The claim lasts until the descriptor closes. Servers may share PostgreSQL, so
// for that it is not open.
absl::StatusOr<child::Descriptor> ClaimDatabase(const std::string& location);

}  // namespace botarena::server
