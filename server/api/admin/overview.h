// What the workers have in hand.
#pragma once

#include "botarena/v1/admin.pb.h"
#include "server/scheduling/backlog.h"

namespace botarena::server {

absl::StatusOr<v1::Overview> ReadOverview(Sql& sql, const Backlog& backlog);

}  // namespace botarena::server
