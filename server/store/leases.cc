#include "server/store/leases.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "botarena/v1/submissions.pb.h"
#include "sdk/base/status.h"
#include "server/support/calendar.h"

namespace botarena::server {

absl::Status RenewLeases(Sql& sql, const std::string& server_id,
                         int64_t expires, const std::vector<std::string>& cores,
                         const Toolboxes& toolboxes) {
  const auto write = [](std::string* out, const auto& toolbox) {
    *out += absl::StrJoin(toolbox->paths(), " ");
  };
  return sql.Run(
      "INSERT INTO servers (id, expires, cores, toolboxes, workers) "
      "VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id) "
      "DO UPDATE SET expires = ?2, cores = ?3, toolboxes = ?4, workers = ?5",
      {server_id, expires, std::ssize(cores),
       absl::StrJoin(toolboxes, "\n", write), absl::StrJoin(cores, "\n")});
}

absl::StatusOr<std::vector<std::vector<std::string>>> ReadCores(Sql& sql) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.SelectColumn<std::string>(
          "SELECT workers FROM servers WHERE expires > ?1", {UnixMillis()}));
  std::vector<std::vector<std::string>> servers;
  for (const std::string& row : rows)
    servers.push_back(absl::StrSplit(row, '\n', absl::SkipEmpty()));
  return servers;
}

absl::StatusOr<Toolboxes> ReadToolboxes(Sql& sql) {
  ARENA_ASSIGN_OR_RETURN(
      const auto rows,
      sql.SelectColumn<std::string>(
          "SELECT DISTINCT COALESCE(toolboxes, '') FROM servers "
          "WHERE expires > ?1 AND cores > 0",
          {UnixMillis()}));
  // The last answer is cached, since toolboxes are read often and seldom
  // change.
  thread_local std::vector<std::string> last_lines;
  thread_local Toolboxes last;
  std::vector<std::string> lines;
  for (const std::string& row : rows) {
    for (const absl::string_view line : absl::StrSplit(row, '\n')) {
      lines.emplace_back(line);
    }
  }
  if (lines == last_lines) return last;
  last.clear();
  for (const std::string& line : lines) {
    last.push_back(std::make_shared<Toolbox>(
        std::vector<std::string>(absl::StrSplit(line, ' '))));
  }
  last_lines = std::move(lines);
  return last;
}

absl::StatusOr<int> ExpireLeases(Sql& sql, int64_t time) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows gone,
      sql.Query("DELETE FROM servers WHERE expires <= ?1 RETURNING id",
                {time}));
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE submissions SET state = ?1, server_id = NULL WHERE "
              "state = ?2 AND server_id NOT IN (SELECT id FROM servers)",
              {v1::Submission::STATE_QUEUED, v1::Submission::STATE_BUILDING}));
  ARENA_RETURN_IF_ERROR(
      sql.Run("UPDATE fixtures SET server_id = NULL WHERE server_id IS NOT "
              "NULL AND server_id NOT IN (SELECT id FROM servers)"));
  return static_cast<int>(gone.size());
}

}  // namespace botarena::server
