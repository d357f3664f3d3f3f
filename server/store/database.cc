#include "server/store/database.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "sdk/base/status.h"
#include "server/config/config.h"
#include "server/store/postgres.h"
#include "server/store/sqlite.h"

namespace botarena::server {
namespace {

constexpr int64_t kWritersLock = 0x426f744172656e61;  // "BotArena"

}  // namespace

Dialect DialectOf(const std::string& location) {
  return IsDatabaseUrl(location) ? Dialect::kPostgres : Dialect::kSqlite;
}

std::string NameOfDatabase(const std::string& location) {
  if (DialectOf(location) == Dialect::kSqlite) return location;
  return WithoutSecrets(location).value_or("the database's URL");
}

absl::StatusOr<std::unique_ptr<Sql>> OpenDatabase(const std::string& location,
                                                  Access access) {
  if (DialectOf(location) == Dialect::kSqlite) {
    return OpenSqlite(location, access);
  }
  return OpenPostgres(location, access);
}

absl::StatusOr<child::Descriptor> ClaimDatabase(const std::string& location) {
  if (DialectOf(location) != Dialect::kSqlite) return child::Descriptor();
  // A file of its own, since closing the database would undo SQLite's locks.
  const std::string path = location + ".lock";
  const std::string action = "lock " + path;
  child::Descriptor claim(
      open(path.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0600));
  if (!claim.is_open()) return child::SystemError(action);
  if (flock(claim.get(), LOCK_EX | LOCK_NB) == 0) return claim;
  if (errno != EWOULDBLOCK) return child::SystemError(action);
  return absl::FailedPreconditionError(
      absl::StrCat("another server is using ", location,
                   "; stop it, or give this one a --db of its own"));
}

absl::Status BeginWriting(Sql& sql, Dialect dialect) {
  if (dialect == Dialect::kSqlite) return sql.Run("BEGIN IMMEDIATE");
  // At this level, statements after the lock see what its last holder wrote.
  ARENA_RETURN_IF_ERROR(sql.Run("BEGIN ISOLATION LEVEL READ COMMITTED"));
  return sql.Run("SELECT pg_advisory_xact_lock(?1)", {kWritersLock});
}

absl::StatusOr<std::vector<std::string>> ListTables(Sql& sql, Dialect dialect) {
  return sql.SelectColumn<std::string>(
      dialect == Dialect::kSqlite
          ? "SELECT name FROM sqlite_schema WHERE type = 'table' "
            "AND name NOT LIKE 'sqlite%' ORDER BY rowid"
          : "SELECT relname FROM pg_class JOIN pg_namespace n "
            "ON n.oid = relnamespace WHERE relkind = 'r' "
            "AND nspname = current_schema() ORDER BY pg_class.oid");
}

}  // namespace botarena::server
