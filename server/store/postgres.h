// PostgreSQL, through libpq.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "server/store/database.h"

namespace botarena::server {

class PostgresSql : public Sql {
 public:
  // The payloads that have been sent since the last call, on the channels to
  // which this connection listens, its own included. Never waits.
  virtual absl::StatusOr<std::vector<std::string>> TakeNotifications() = 0;
};

// How long a connection that does not write is used before IsReadOnly is asked
// again.
inline constexpr auto kReadOnlyCheckInterval = std::chrono::seconds(1);

// Whether the PostgreSQL at the other end takes no writes, being a standby or
// set to be read-only. After a failover, a new connection may reach one that
// does.
absl::StatusOr<bool> IsReadOnly(Sql& sql);

// The user, host, port and database of `url`. An error quotes none of it.
absl::StatusOr<std::string> WithoutSecrets(const std::string& url);

// PostgreSQL ends the connection if it idles in a transaction for some seconds,
// so that a frozen server cannot hold up the others. A connection for writing
// is Unavailable if it is read-only, or once it finds that it has become so.
absl::StatusOr<std::unique_ptr<PostgresSql>> OpenPostgres(
    const std::string& url, Access access);

}  // namespace botarena::server
