#include "server/admin/pruning.h"

#include <algorithm>
#include <vector>

#include "botarena/v1/submissions.pb.h"
#include "google/protobuf/util/time_util.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/clock.h"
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
absl::StatusOr<Rows> ReadBatch(Sql& sql, int64_t after_serial) {
  return sql.Query(
      "SELECT r.serial, summary, LENGTH(record) + "
      "COALESCE(LENGTH(par_record), 0) + COALESCE((SELECT "
      "SUM(LENGTH(entries)) FROM logs l WHERE l.serial = r.serial), 0) "
      "FROM records r JOIN matches m ON m.serial = r.serial "
      "WHERE r.serial > ?1 AND awaits_par = 0 AND r.serial NOT IN "
      "(SELECT serial FROM best_runs WHERE serial IS NOT NULL) "
      "ORDER BY r.serial LIMIT ?2",
      {after_serial, kMatchesPerBatch});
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
    ARENA_ASSIGN_OR_RETURN(const Rows batch, ReadBatch(store, last_serial));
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
  ARENA_ASSIGN_OR_RETURN(
      const Rows replaced,
      store.Query("SELECT f.id FROM submission_files f JOIN submissions s "
                  "ON s.id = f.id JOIN versions v ON v.id = s.version_id "
                  "WHERE artifact IS NOT NULL AND EXISTS (SELECT 1 FROM "
                  "versions n JOIN submissions ns ON ns.version_id = n.id "
                  "WHERE n.ladder = v.ladder AND n.bot = v.bot AND n.id > v.id "
                  "AND ns.state = ?1 AND n.created < ?2)",
                  {v1::Submission::STATE_ACTIVE, replaced_before}));
  for (const Row& row : replaced) {
    ARENA_RETURN_IF_ERROR(store.WriteAndWait([&row](Sql& sql) {
      return sql.Run(
          "UPDATE submission_files SET artifact = NULL WHERE id = ?1",
          {row.Text(0)});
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
  if (records + logs <= most_bytes_) return absl::OkStatus();
  return Prune(store_, {.enough_bytes = records + logs - most_bytes_,
                        .should_stop = [&] { return stop.stop_requested(); }})
      .status();
}

}  // namespace botarena::server
