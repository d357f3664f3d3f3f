// Messages between the servers of one PostgreSQL database, by LISTEN and
// NOTIFY.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/store/postgres.h"

namespace botarena::server {

// Every message reaches, whole and in order, each other bus that is open on its
// topic. Nothing is stored. After an error, open another. For one thread.
class Bus {
 public:
  static absl::StatusOr<Bus> Open(const std::string& url, std::string topic);

  // Any bytes, but at least one.
  absl::Status Send(std::string message);
  // Never waits.
  absl::StatusOr<std::vector<std::string>> Receive();

 private:
  Bus() = default;

  std::unique_ptr<PostgresSql> sql_;
  std::string topic_;
  // The pieces so far of the next message.
  std::string partial_;
};

}  // namespace botarena::server
