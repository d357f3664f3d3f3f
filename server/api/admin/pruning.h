// Deleting old records and logs, while their results stay.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <thread>

#include "botarena/v1/admin.pb.h"
#include "server/store/storage.h"
#include "server/store/store.h"

namespace botarena::server {

// Each batch is a change of its own, so results are stored between them.
inline constexpr int kMatchesPerBatch = 100;

struct PruneOrder {
  RecordValue up_to = RecordValue::kRanked;
  // In milliseconds since 1970.
  int64_t ended_before = std::numeric_limits<int64_t>::max();
  // Empty means all.
  std::string ladder;
  int64_t enough_bytes = std::numeric_limits<int64_t>::max();
  // Asked before each batch.
  std::function<bool()> should_stop = [] { return false; };
};

// Takes the oldest first. A match keeps its record while it awaits its par.
absl::StatusOr<v1::PruneResponse> Prune(Store& store, const PruneOrder& order);

// Deletes the built files of uploads that were replaced before
// `replaced_before`. Their sources stay, from which they can be built again.
absl::Status DropReplacedBuilds(Store& store, int64_t replaced_before);

// Prunes in the background whenever records and logs take over `most_bytes`,
// practice first and nothing decisive. It also drops replaced builds.
class StorageCap {
 public:
  StorageCap(Store& store, int64_t most_bytes);

 private:
  void Run(const std::stop_token& stop);
  absl::Status Enforce(const std::stop_token& stop);

  Store& store_;
  const int64_t most_bytes_;
  std::jthread thread_;
};

}  // namespace botarena::server
