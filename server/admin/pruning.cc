#include "server/admin/pruning.h"

#include <algorithm>
#include <vector>

#include "google/protobuf/util/time_util.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/clock.h"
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

// Each row has a match's serial, summary and bytes.
absl::StatusOr<Rows> ReadBatch(Sql& sql, Worth up_to, int64_t after_serial) {
  return sql.Query(
      "SELECT r.serial, summary, LENGTH(record) + "
      "COALESCE(LENGTH(par_record), 0) + COALESCE((SELECT "
      "SUM(LENGTH(entries)) FROM logs l WHERE l.serial = r.serial), 0) "
      "FROM records r JOIN matches m ON m.serial = r.serial "
      "WHERE r.serial > ?1 AND awaits_par = 0 AND ?3 >= CASE "
      "WHEN round_id IS NULL THEN 0 WHEN fixture_seed IS NULL AND r.serial "
      "NOT IN (SELECT serial FROM best_runs WHERE serial IS NOT NULL) THEN 1 "
      "ELSE 2 END ORDER BY r.serial LIMIT ?2",
      {after_serial, kMatchesPerBatch, static_cast<int64_t>(up_to)});
}

absl::Status Delete(Sql& sql, const std::vector<int64_t>& serials) {
  for (const int64_t serial : serials) {
    ARENA_RETURN_IF_ERROR(
        sql.Run("DELETE FROM logs WHERE serial = ?1", {serial}));
    ARENA_RETURN_IF_ERROR(
        sql.Run("DELETE FROM records WHERE serial = ?1", {serial}));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::PruneResponse> Prune(Store& store, const PruneOrder& order) {
  v1::PruneResponse pruned;
  int64_t last_serial = 0;
  for (bool more = true; more && !order.should_stop();) {
    ARENA_ASSIGN_OR_RETURN(const Rows batch,
                           ReadBatch(store, order.up_to, last_serial));
    std::vector<int64_t> serials;
    more = false;
    for (const Row& row : batch) {
      last_serial = row.Long(0);
      v1::Match match;
      if (!match.ParseFromString(row.Text(1))) {
        return absl::DataLossError("a stored match is damaged");
      }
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
      pruned.set_bytes(pruned.bytes() + row.Long(2));
    }
    if (serials.empty()) continue;
    ARENA_RETURN_IF_ERROR(
        store.WriteAndWait([&](Sql& sql) { return Delete(sql, serials); }));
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
  ARENA_ASSIGN_OR_RETURN(
      const int64_t records,
      store_.Number("SELECT SUM(LENGTH(record) + "
                    "COALESCE(LENGTH(par_record), 0)) FROM records"));
  ARENA_ASSIGN_OR_RETURN(
      const int64_t logs,
      store_.Number("SELECT SUM(LENGTH(entries)) FROM logs"));
  int64_t excess = records + logs - most_bytes_;
  for (const Worth worth : {Worth::kPractice, Worth::kRanked}) {
    if (excess <= 0) break;
    ARENA_ASSIGN_OR_RETURN(
        const v1::PruneResponse pruned,
        Prune(store_, {.up_to = worth,
                       .enough_bytes = excess,
                       .should_stop = [&] { return stop.stop_requested(); }}));
    excess -= pruned.bytes();
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
