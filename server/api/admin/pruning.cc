#include "server/api/admin/pruning.h"

#include <algorithm>
#include <vector>

#include "google/protobuf/util/time_util.h"
#include "sdk/base/clock.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/store/builds.h"
#include "server/support/calendar.h"
#include "server/support/log.h"
#include "server/support/pause.h"

namespace botarena::server {
namespace {

using google::protobuf::util::TimeUtil;

constexpr Duration kShortestRest = std::chrono::minutes(1);
// Measuring reads every record, so the thread rests this many times as long.
constexpr int kRestFactor = 100;
// Time for the last matches of a replaced upload to begin.
constexpr int64_t kReplacedBuildMillis = int64_t{60} * 60 * 1000;

}  // namespace

absl::StatusOr<v1::PruneResponse> Prune(Store& store, const PruneOrder& order) {
  v1::PruneResponse pruned;
  int64_t last_serial = 0;
  for (bool more = true; more && !order.should_stop();) {
    ARENA_ASSIGN_OR_RETURN(
        const auto batch,
        ReadPrunableMatches(store, order.up_to, last_serial, kMatchesPerBatch));
    std::vector<int64_t> serials;
    more = false;
    for (const auto& [serial, match, bytes] : batch) {
      last_serial = serial;
      // Serials follow the clock only roughly, so a whole batch must be new.
      if (TimeUtil::TimestampToMilliseconds(match.ended()) >=
              order.ended_before ||
          pruned.bytes() >= order.enough_bytes) {
        continue;
      }
      more = true;
      if (!order.ladder.empty() && match.ladder() != order.ladder) continue;
      serials.push_back(last_serial);
      pruned.set_matches(pruned.matches() + 1);
      pruned.set_bytes(pruned.bytes() + bytes);
    }
    if (serials.empty()) continue;
    ARENA_RETURN_IF_ERROR(store.WriteAndWait(
        [&](Sql& sql) { return DeleteRecordsAndLogs(sql, serials); }));
  }
  if (pruned.matches() > 0) {
    Log(Severity::kInfo, "pruned the records and logs of ",
        Counted(pruned.matches(), "match"));
  }
  return pruned;
}

absl::Status DropReplacedBuilds(Store& store, int64_t replaced_before) {
  for (bool more = true; more;) {
    ARENA_RETURN_IF_ERROR(store.WriteAndWait([&](Sql& sql) {
      ARENA_ASSIGN_OR_RETURN(more, DropReplacedBuild(sql, replaced_before));
      return absl::OkStatus();
    }));
  }
  return absl::OkStatus();
}

StorageCap::StorageCap(Store& store, int64_t most_bytes)
    : store_(store),
      most_bytes_(most_bytes),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

void StorageCap::Run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const Instant started = SteadyNow();
    LogIfFailed("pruning records", Enforce(stop));
    const Duration rest = kRestFactor * (SteadyNow() - started);
    Pause(stop, std::max(rest, kShortestRest));
  }
}

absl::Status StorageCap::Enforce(const std::stop_token& stop) {
  ARENA_RETURN_IF_ERROR(
      DropReplacedBuilds(store_, UnixMillis() - kReplacedBuildMillis));
  ARENA_ASSIGN_OR_RETURN(const int64_t bytes, MeasureRecordsAndLogs(store_));
  int64_t excess = bytes - most_bytes_;
  for (const RecordValue value :
       {RecordValue::kPractice, RecordValue::kRanked}) {
    if (excess <= 0) break;
    ARENA_ASSIGN_OR_RETURN(
        const v1::PruneResponse pruned,
        Prune(store_, {.up_to = value,
                       .enough_bytes = excess,
                       .should_stop = [&] { return stop.stop_requested(); }}));
    excess -= pruned.bytes();
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
