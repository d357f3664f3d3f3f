#include "server/store/leases.h"

#include "botarena/v1/submissions.pb.h"
#include "sdk/games/support/status.h"

namespace botarena::server {

absl::Status RenewLeases(Sql& sql, const std::string& server_id,
                         int64_t expires, int cores) {
  return sql.Run(
      "INSERT INTO servers (id, expires, cores) VALUES (?1, ?2, ?3) "
      "ON CONFLICT (id) DO UPDATE SET expires = ?2, cores = ?3",
      {server_id, expires, cores});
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
