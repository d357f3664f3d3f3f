#include "server/store/database.h"

#include "absl/strings/match.h"
#include "sdk/games/support/status.h"
#include "server/store/postgres.h"
#include "server/store/sqlite.h"

namespace botarena::server {
namespace {

constexpr int64_t kWritersLock = 0x426f744172656e61;  // "BotArena"

}  // namespace

Dialect DialectOf(const std::string& location) {
  // A mistyped URL must not become the name of a file, password and all.
  return absl::StrContains(location, "://") ||
                 absl::StartsWith(location, "postgresql:")
             ? Dialect::kPostgres
             : Dialect::kSqlite;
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

absl::Status BeginWriting(Sql& sql, Dialect dialect) {
  if (dialect == Dialect::kSqlite) return sql.Run("BEGIN IMMEDIATE");
  // At this level, statements after the lock see what its last holder wrote.
  ARENA_RETURN_IF_ERROR(sql.Run("BEGIN ISOLATION LEVEL READ COMMITTED"));
  return sql.Run("SELECT pg_advisory_xact_lock(?1)", {kWritersLock});
}

absl::StatusOr<std::vector<std::string>> ListTables(Sql& sql, Dialect dialect) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(dialect == Dialect::kSqlite
                    ? "SELECT name FROM sqlite_schema WHERE type = 'table' "
                      "AND name NOT LIKE 'sqlite%' ORDER BY rowid"
                    : "SELECT relname FROM pg_class JOIN pg_namespace n "
                      "ON n.oid = relnamespace WHERE relkind = 'r' "
                      "AND nspname = current_schema() ORDER BY pg_class.oid",
                {}));
  std::vector<std::string> tables;
  for (const Row& row : rows) tables.push_back(row.Text(0));
  return tables;
}

}  // namespace botarena::server
