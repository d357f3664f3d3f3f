// Builds and a closing round's matches are leased to a server for as long as it
// shows that it is running.
#pragma once

#include <cstdint>
#include <string>

#include "server/config/toolbox.h"
#include "server/store/sql.h"

namespace botarena::server {

absl::Status RenewLeases(Sql& sql, const std::string& server_id,
                         int64_t expires, const std::vector<std::string>& cores,
                         const Toolboxes& toolboxes);

// For each running server, the name of the worker of each of its cores.
absl::StatusOr<std::vector<std::vector<std::string>>> ReadCores(Sql& sql);

// Those of the workers of all running servers.
absl::StatusOr<Toolboxes> ReadToolboxes(Sql& sql);

// Forgets the servers whose leases end by `time`, and queues their work again.
// Returns how many there were.
absl::StatusOr<int> ExpireLeases(Sql& sql, int64_t time);

}  // namespace botarena::server
