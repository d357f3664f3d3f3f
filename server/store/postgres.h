// PostgreSQL, through libpq.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/store/database.h"

namespace botarena::server {

class PostgresSql : public Sql {
 public:
  // The payloads that other connections have sent since the last call, on the
  // channels to which this one listens. Never waits.
  virtual absl::StatusOr<std::vector<std::string>> TakeNotifications() = 0;
};

// The user, host, port and database of `url`. An error quotes none of it.
absl::StatusOr<std::string> WithoutSecrets(const std::string& url);

// PostgreSQL ends the connection if it idles in a transaction for some seconds,
// so that a frozen server cannot hold up the others.
absl::StatusOr<std::unique_ptr<PostgresSql>> OpenPostgres(
    const std::string& url, Access access);

}  // namespace botarena::server
