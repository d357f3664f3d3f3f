#include "server/store/storage.h"

#include "botarena/v1/submissions.pb.h"
#include "server/support/calendar.h"

namespace botarena::server {

absl::StatusOr<std::vector<PrunableMatch>> ReadPrunableMatches(
    Sql& sql, RecordValue up_to, int64_t after_serial, int limit) {
  return sql.SelectInto(
      "SELECT r.serial, summary, LENGTH(record) + "
      "COALESCE(LENGTH(par_record), 0) + COALESCE((SELECT "
      "CAST(SUM(LENGTH(entries)) AS BIGINT) FROM logs l WHERE l.serial = "
      "r.serial), 0) "
      "FROM records r JOIN matches m ON m.serial = r.serial "
      "WHERE r.serial > ?1 AND awaits_par = 0 AND ?3 >= CASE "
      "WHEN EXISTS (SELECT 1 FROM event_matches e JOIN events USING (round_id) "
      "WHERE e.serial = r.serial AND account_id IS NULL) THEN 2 "
      "WHEN round_id IS NULL THEN 0 WHEN fixture_seed IS NULL AND r.serial "
      "NOT IN (SELECT serial FROM best_runs WHERE serial IS NOT NULL) THEN 1 "
      "ELSE 2 END ORDER BY r.serial LIMIT ?2",
      {after_serial, limit, static_cast<int64_t>(up_to)},
      &PrunableMatch::serial, &PrunableMatch::summary, &PrunableMatch::bytes);
}

absl::Status DeleteRecordsAndLogs(Sql& sql,
                                  const std::vector<int64_t>& serials) {
  for (const int64_t serial : serials) {
    ARENA_RETURN_IF_ERROR(
        sql.Run("DELETE FROM logs WHERE serial = ?1", {serial}));
    ARENA_RETURN_IF_ERROR(
        sql.Run("DELETE FROM records WHERE serial = ?1", {serial}));
  }
  return absl::OkStatus();
}

absl::StatusOr<int64_t> MeasureRecordsAndLogs(Sql& sql) {
  return sql.Number(
      "SELECT CAST(SUM(bytes) AS BIGINT) FROM ("
      "SELECT SUM(LENGTH(record) + COALESCE(LENGTH(par_record), 0)) AS bytes "
      "FROM records UNION ALL SELECT SUM(LENGTH(entries)) FROM logs) AS sizes");
}

absl::StatusOr<StoreCounts> ReadStoreCounts(Sql& sql) {
  ARENA_ASSIGN_OR_RETURN(
      const auto counts,
      sql.SelectInto("SELECT (SELECT COALESCE(MAX(serial), 0) FROM matches), "
                     "(SELECT COUNT(*) FROM matches WHERE awaits_par = 1), "
                     "(SELECT CAST(COALESCE(SUM(matches), 0) AS BIGINT) FROM "
                     "parless_totals), "
                     "(SELECT COUNT(*) FROM submissions WHERE state = ?1), "
                     "(SELECT COUNT(*) FROM submissions WHERE state = ?2), "
                     "(SELECT CAST(COALESCE(SUM(cores), 0) AS BIGINT) FROM "
                     "servers WHERE expires > ?3)",
                     {v1::Submission::STATE_QUEUED,
                      v1::Submission::STATE_BUILDING, UnixMillis()},
                     &StoreCounts::matches, &StoreCounts::awaiting_par,
                     &StoreCounts::without_par, &StoreCounts::queued_uploads,
                     &StoreCounts::building_uploads,
                     &StoreCounts::worker_cores));
  return counts[0];
}

}  // namespace botarena::server
