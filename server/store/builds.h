// The queue of uploads that are still to be built.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "botarena/work/work.pb.h"
#include "server/store/sql.h"

namespace botarena::server {

struct PendingBuild {
  std::string submission_id;
  std::string ladder;
  int64_t account_id = 0;
  // Whether a server is building it.
  bool leased = false;
};

// Oldest first, except that those which workers have failed at come last.
absl::StatusOr<std::vector<PendingBuild>> ReadPendingBuilds(Sql& sql);

// The order, without its allowance. Empty if another server was quicker.
absl::StatusOr<std::optional<work::Order::Build>> LeaseBuild(
    Sql& sql, const std::string& server_id, const std::string& submission_id);

// Does nothing unless the server still holds the lease. After a fault the
// upload is queued again, unless it has met with many.
absl::Status FinishBuild(Sql& sql, const std::string& server_id,
                         const std::string& submission_id,
                         const work::Report::Built& built);

}  // namespace botarena::server
