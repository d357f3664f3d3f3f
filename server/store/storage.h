// How much the database holds, and the deleting of records and logs.
#pragma once

#include <cstdint>
#include <vector>

#include "botarena/v1/match.pb.h"
#include "server/store/sql.h"

namespace botarena::server {

// How much is lost with a match's record and logs.
enum class RecordValue {
  kPractice,
  kRanked,
  // A closing round's or a tournament's match, or a name's best run on a fixed
  // level.
  kDecisive,
};

struct PrunableMatch {
  int64_t serial = 0;
  v1::Match summary;
  // Of its record, its par run and its logs.
  int64_t bytes = 0;
};

// Oldest first, without those that await their par.
absl::StatusOr<std::vector<PrunableMatch>> ReadPrunableMatches(
    Sql& sql, RecordValue up_to, int64_t after_serial, int limit);
absl::Status DeleteRecordsAndLogs(Sql& sql,
                                  const std::vector<int64_t>& serials);
// It reads every record.
absl::StatusOr<int64_t> MeasureRecordsAndLogs(Sql& sql);

// For the metrics. See docs/http.md.
struct StoreCounts {
  int64_t matches = 0;
  int64_t awaiting_par = 0;
  int64_t without_par = 0;
  int64_t queued_uploads = 0;
  int64_t building_uploads = 0;
  int64_t worker_cores = 0;
};

// It reads only indexes and short tables.
absl::StatusOr<StoreCounts> ReadStoreCounts(Sql& sql);

}  // namespace botarena::server
