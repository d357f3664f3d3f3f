// Changes the ladders of running servers.
#pragma once

#include <mutex>
#include <thread>

#include "botarena/v1/admin.pb.h"
#include "server/engine/services.h"

namespace botarena::server {

// Thread-safe. On a shared database it looks for other servers' reloads several
// times a second.
class Reloader {
 public:
  explicit Reloader(Services& services);

  // Does what Admin.Reload does.
  absl::StatusOr<v1::Report> Reload(bool is_confirmed);

 private:
  // Installs the newest stored reload, unless this server has it.
  absl::Status Follow();

  Services& services_;
  std::mutex mutex_;
  std::jthread thread_;
};

}  // namespace botarena::server
