// Messages between the servers of one PostgreSQL database, by LISTEN and
// NOTIFY.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sdk/base/clock.h"
#include "server/store/postgres.h"
#include "server/support/secrets.h"

namespace botarena::server {

// Every message reaches, whole and in order, each other bus that is open on its
// topic. Nothing is stored. After an error, open another. For one thread.
class Bus {
 public:
  static absl::StatusOr<Bus> Open(const std::string& url, std::string topic);

  // Any bytes, but at least one. Fails if the database has become read-only,
  // since the others are then moving to the one that has taken over.
  absl::Status Send(std::string message);
  // Never waits.
  absl::StatusOr<std::vector<std::string>> Receive();

 private:
  Bus() = default;

  std::unique_ptr<PostgresSql> sql_;
  std::string topic_;
  // Marks its own notifications. A process id would not do, since a pooler
  // makes up the one that it tells its client.
  std::string id_ = NewId();
  Instant checked_at_ = SteadyNow();
  // The pieces so far of the next message.
  std::string partial_;
};

}  // namespace botarena::server
