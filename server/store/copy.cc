#include "server/store/copy.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "sdk/base/status.h"
#include "server/store/database.h"
#include "server/store/migrations.h"

namespace botarena::server {
namespace {

constexpr int kRowsPerRead = 1000;
constexpr size_t kRowsPerInsert = 100;
constexpr size_t kLargeRowBytes = 64 << 10;
constexpr int64_t kRowsPerReport = 250'000;

// One of the two databases, in a transaction. Its errors name it.
class Side final : public Sql {
 public:
  explicit Side(std::string location)
      : location_(std::move(location)), name_(NameOfDatabase(location_)) {}

  absl::Status Begin(Access access) {
    ARENA_ASSIGN_OR_RETURN(sql_,
                           WithContext(name_, OpenDatabase(location_, access)));
    if (dialect() == Dialect::kPostgres) {
      // One database idles in its transaction while the other is at work.
      ARENA_RETURN_IF_ERROR(Run("SET idle_in_transaction_session_timeout = 0"));
    } else if (access == Access::kWrite) {
      // A write-ahead log would hold the whole copy a second time.
      ARENA_RETURN_IF_ERROR(Run("PRAGMA journal_mode = DELETE"));
    }
    if (access == Access::kWrite) return BeginWriting(*this, dialect());
    return Run(dialect() == Dialect::kSqlite
                   ? "BEGIN"
                   : "BEGIN ISOLATION LEVEL REPEATABLE READ");
  }

  absl::StatusOr<Rows> Query(const std::string& statement,
                             const std::vector<Value>& arguments) override {
    return WithContext(name_, sql_->Query(statement, arguments));
  }

  Dialect dialect() const { return DialectOf(location_); }
  const std::string& name() const { return name_; }

 private:
  const std::string location_;
  const std::string name_;
  std::unique_ptr<Sql> sql_;
};

// Adds rows to a table, many to a statement.
class Inserter {
 public:
  Inserter(Sql& sql, std::string table) : sql_(sql), table_(std::move(table)) {}

  absl::Status Add(std::vector<Value> row) {
    // PostgreSQL keeps a statement for each pattern of types and NULLs.
    std::string pattern;
    size_t bytes = 0;
    for (const Value& value : row) {
      pattern += static_cast<char>(value.index());
      if (const auto* blob = std::get_if<Blob>(&value)) {
        bytes += blob->bytes.size();
      }
    }
    if (bytes >= kLargeRowBytes) return Insert(row, row.size());
    std::vector<Value>& batch = batches_[pattern];
    std::ranges::move(row, std::back_inserter(batch));
    if (batch.size() < kRowsPerInsert * row.size()) return absl::OkStatus();
    return Insert(std::exchange(batch, {}), row.size());
  }

  absl::Status Finish() {
    for (const auto& [pattern, batch] : batches_) {
      if (!batch.empty()) ARENA_RETURN_IF_ERROR(Insert(batch, pattern.size()));
    }
    return absl::OkStatus();
  }

 private:
  absl::Status Insert(const std::vector<Value>& values, size_t columns) {
    return sql_.Run(absl::StrCat("INSERT INTO ", table_, " VALUES ",
                                 Placeholders(values.size(), columns)),
                    values);
  }

  Sql& sql_;
  const std::string table_;
  std::map<std::string, std::vector<Value>> batches_;
};

absl::StatusOr<std::vector<std::string>> PrimaryKeyOf(
    Side& side, const std::string& table) {
  return side.SelectColumn<std::string>(
      side.dialect() == Dialect::kSqlite
          ? "SELECT name FROM pragma_table_info(?1) WHERE pk > 0 "
            "ORDER BY pk"
          : "SELECT attname FROM pg_index JOIN pg_attribute ON "
            "attrelid = indrelid AND attnum = ANY(indkey) "
            "WHERE indisprimary AND indrelid = ?1::regclass "
            "ORDER BY array_position(indkey::int2[], attnum)",
      {table});
}

absl::Status CopyTable(Side& from, Side& to, const std::string& table,
                       const CopyProgress& progress) {
  ARENA_ASSIGN_OR_RETURN(const auto key_columns, PrimaryKeyOf(to, table));
  const std::string key = absl::StrJoin(key_columns, ", ");
  const size_t key_size = key_columns.size();
  const std::string select = absl::StrCat("SELECT ", key, ", * FROM ", table);
  const std::string after =
      absl::StrCat(" WHERE (", key, ") > ", Placeholders(key_size, key_size));
  // An upload and its build may take many megabytes.
  const std::string order = absl::StrCat(
      " ORDER BY ", key, " LIMIT ",
      table == "submission_files" || table == "reloads" ? 1 : kRowsPerRead);

  Inserter inserter(to, table);
  std::vector<Value> last_key;
  int64_t copied = 0;
  while (true) {
    ARENA_ASSIGN_OR_RETURN(
        Rows rows,
        from.Query(absl::StrCat(select, last_key.empty() ? "" : after, order),
                   last_key));
    if (rows.empty()) break;
    for (Row& values : rows) {
      last_key.assign(values.begin(), values.begin() + key_size);
      values.erase(values.begin(), values.begin() + key_size);
      ARENA_RETURN_IF_ERROR(inserter.Add(std::move(values)));
      if (++copied % kRowsPerReport == 0) progress(table, copied);
    }
  }
  ARENA_RETURN_IF_ERROR(inserter.Finish());
  if (copied % kRowsPerReport != 0) progress(table, copied);
  return absl::OkStatus();
}

// PostgreSQL does not notice by itself which ids are taken.
absl::Status ContinueIds(Sql& sql) {
  ARENA_ASSIGN_OR_RETURN(
      const auto identities,
      sql.Select<std::string, std::string>(
          "SELECT table_name, column_name FROM information_schema.columns "
          "WHERE table_schema = current_schema() AND is_identity = 'YES'",
          {}));
  for (const auto& [table, column] : identities) {
    ARENA_RETURN_IF_ERROR(sql.Run(
        absl::StrCat("SELECT setval(pg_get_serial_sequence(?1, ?2), MAX(",
                     column, ")) FROM ", table),
        {table, column}));
  }
  return absl::OkStatus();
}

absl::StatusOr<int64_t> SchemaVersionOf(Side& side) {
  ARENA_ASSIGN_OR_RETURN(const auto tables, ListTables(side, side.dialect()));
  if (std::ranges::count(tables, "bot_arena") == 0) {
    return Invalid(side.name(), " holds no arena");
  }
  return WithContext(side.name(), ReadSchemaVersion(side));
}

absl::Status CheckEmpty(const std::string& location) {
  if (DialectOf(location) == Dialect::kSqlite) {
    std::error_code error;
    if (std::filesystem::is_empty(location, error) || error) {
      return absl::OkStatus();
    }
    return Invalid(location, " exists; name a new file");
  }
  Side side(location);
  ARENA_RETURN_IF_ERROR(side.Begin(Access::kRead));
  ARENA_ASSIGN_OR_RETURN(const auto tables, ListTables(side, side.dialect()));
  if (tables.empty()) return absl::OkStatus();
  return Invalid(side.name(),
                 " is not empty; make a new database with `createdb`, and "
                 "start no server on it until the arena is there");
}

}  // namespace

absl::Status CopyArena(const std::string& from, const std::string& to,
                       const CopyProgress& progress) {
  if (std::error_code error; DialectOf(from) == Dialect::kSqlite &&
                             !std::filesystem::is_regular_file(from, error)) {
    return Invalid("there is no file ", from);
  }
  Side source(from);
  ARENA_RETURN_IF_ERROR(source.Begin(Access::kRead));
  ARENA_ASSIGN_OR_RETURN(const int64_t version, SchemaVersionOf(source));
  ARENA_RETURN_IF_ERROR(CheckEmpty(to));
  Side target(to);
  ARENA_RETURN_IF_ERROR(target.Begin(Access::kWrite));
  // An older release's arena is copied as it is, and then brought up to date.
  ARENA_RETURN_IF_ERROR(Migrate(target, target.dialect(), version));

  ARENA_ASSIGN_OR_RETURN(const std::string arena_id, ReadArenaId(source));
  ARENA_RETURN_IF_ERROR(
      target.Run("UPDATE bot_arena SET arena_id = ?1", {arena_id}));
  ARENA_ASSIGN_OR_RETURN(const auto tables,
                         ListTables(target, target.dialect()));
  const bool to_postgres = target.dialect() == Dialect::kPostgres;
  for (const std::string& table : tables) {
    // `receipts` and `servers` are about the servers that run on the old
    // database.
    if (table == "bot_arena" || table == "receipts" || table == "servers") {
      continue;
    }
    ARENA_RETURN_IF_ERROR(CopyTable(source, target, table, progress));
    if (to_postgres) ARENA_RETURN_IF_ERROR(target.Run("ANALYZE " + table));
  }
  if (to_postgres) ARENA_RETURN_IF_ERROR(ContinueIds(target));
  ARENA_RETURN_IF_ERROR(Migrate(target, target.dialect()));
  return target.Run("COMMIT");
}

absl::Status CopyToSqlite(const std::string& from, const std::string& file) {
  if (DialectOf(from) != Dialect::kSqlite) return CopyArena(from, file);
  ARENA_ASSIGN_OR_RETURN(const auto sql, OpenDatabase(from, Access::kRead));
  return sql->Run("VACUUM INTO ?1", {file});
}

}  // namespace botarena::server
