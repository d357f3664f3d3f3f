#include "server/store/sqlite.h"

#include <sqlite3.h>
#include <sys/stat.h>

#include <chrono>
#include <filesystem>
#include <future>
#include <map>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "sdk/base/status.h"
#include "server/support/log.h"

namespace botarena::server {
namespace {

constexpr int kBusyTimeoutMs = 5000;
constexpr auto kCheckTime = std::chrono::seconds(2);

absl::Status Damaged(absl::string_view detail) {
  return absl::DataLossError(absl::StrCat("the database is damaged (", detail,
                                          "); restore it from a backup"));
}

int Bind(sqlite3_stmt* statement, int index, const Value& value) {
  if (const auto* number = std::get_if<int64_t>(&value)) {
    return sqlite3_bind_int64(statement, index, *number);
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    return sqlite3_bind_text64(statement, index, text->data(), text->size(),
                               SQLITE_STATIC, SQLITE_UTF8);
  }
  if (const auto* blob = std::get_if<Blob>(&value)) {
    return sqlite3_bind_blob64(statement, index, blob->bytes.data(),
                               blob->bytes.size(), SQLITE_STATIC);
  }
  return sqlite3_bind_null(statement, index);
}

Value ColumnOf(sqlite3_stmt* statement, int column) {
  const int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_INTEGER) {
    return int64_t{sqlite3_column_int64(statement, column)};
  }
  if (type == SQLITE_NULL) return {};
  const auto* first =
      static_cast<const char*>(sqlite3_column_blob(statement, column));
  std::string bytes(first, first + sqlite3_column_bytes(statement, column));
  if (type == SQLITE_BLOB) return Blob{std::move(bytes)};
  return bytes;
}

// The database holds every entrant's source.
void MakePrivate(const std::string& path) {
  namespace fs = std::filesystem;
  for (const char* ending : {"", "-wal", "-shm", ".lock"}) {
    std::error_code error;
    fs::permissions(path + ending, fs::perms::group_all | fs::perms::others_all,
                    fs::perm_options::remove, error);
    if (error && error != std::errc::no_such_file_or_directory) {
      Log(Severity::kWarning, "cannot make ", path, ending,
          " private: ", error.message());
    }
  }
}

class Sqlite final : public Sql {
 public:
  ~Sqlite() override {
    for (const auto& [text, statement] : statements_) {
      sqlite3_finalize(statement);
    }
    sqlite3_close(db_);
  }

  absl::Status Open(const std::string& path, Access access) {
    const int mode = access == Access::kRead
                         ? SQLITE_OPEN_READONLY
                         : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    if (access == Access::kWrite) {
      // SQLite would let all users read a new file. Its journals take this
      // file's permissions.
      mknod(path.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0);
    }
    if (sqlite3_open_v2(path.c_str(), &db_, mode | SQLITE_OPEN_NOMUTEX,
                        nullptr) != SQLITE_OK) {
      return LastError();
    }
    sqlite3_busy_timeout(db_, kBusyTimeoutMs);
    if (access == Access::kRead) return absl::OkStatus();
    ARENA_RETURN_IF_ERROR(LookForDamage());
    ARENA_ASSIGN_OR_RETURN(
        const auto journal,
        SelectValue<std::string>("PRAGMA journal_mode = WAL"));
    if (journal != "wal") {
      return Invalid("the database must be a file on a local disk");
    }
    MakePrivate(path);
    ARENA_RETURN_IF_ERROR(Run("PRAGMA synchronous = FULL"));
    // 64 MiB, for the pages of the indexes that every result changes.
    ARENA_RETURN_IF_ERROR(Run("PRAGMA cache_size = -65536"));
    return Run("PRAGMA foreign_keys = ON");
  }

  absl::StatusOr<Rows> Query(const std::string& text,
                             const std::vector<Value>& arguments) override {
    sqlite3_stmt*& statement = statements_[text];
    if (statement == nullptr &&
        sqlite3_prepare_v3(db_, text.c_str(), -1, SQLITE_PREPARE_PERSISTENT,
                           &statement, nullptr) != SQLITE_OK) {
      return LastError();
    }
    const absl::Cleanup reset = [statement] {
      sqlite3_reset(statement);
      sqlite3_clear_bindings(statement);
    };
    int index = 0;
    for (const Value& argument : arguments) {
      if (Bind(statement, ++index, argument) != SQLITE_OK) return LastError();
    }
    Rows rows;
    int step = 0;
    while ((step = sqlite3_step(statement)) == SQLITE_ROW) {
      Row& row = rows.emplace_back(sqlite3_column_count(statement));
      int column = 0;
      for (Value& value : row) value = ColumnOf(statement, column++);
    }
    if (step != SQLITE_DONE) return LastError();
    return rows;
  }

 private:
  // A full check of a large file would hold up the start. Damage that it does
  // not reach is reported by the first statement that does.
  absl::Status LookForDamage() {
    // A progress handler is not called while the pages are checked.
    std::promise<void> checked;
    const std::jthread timer([this, done = checked.get_future()] {
      if (done.wait_for(kCheckTime) == std::future_status::timeout) {
        sqlite3_interrupt(db_);
      }
    });
    const auto verdict = SelectValue<std::string>("PRAGMA quick_check(1)");
    checked.set_value();
    if (absl::IsCancelled(verdict.status())) return absl::OkStatus();
    ARENA_RETURN_IF_ERROR(verdict.status());
    return *verdict == "ok" ? absl::OkStatus() : Damaged(verdict->value_or(""));
  }

  absl::Status LastError() const {
    const char* detail = sqlite3_errmsg(db_);
    switch (sqlite3_errcode(db_)) {
      case SQLITE_CORRUPT:
      case SQLITE_NOTADB:
        return Damaged(detail);
      case SQLITE_FULL:
      case SQLITE_IOERR:
        return absl::ResourceExhaustedError(absl::StrCat(
            "the database's disk is full or failing (", detail, ")"));
      case SQLITE_INTERRUPT:
        return absl::CancelledError(detail);
      default:
        return absl::InternalError(absl::StrCat("database: ", detail));
    }
  }

  sqlite3* db_ = nullptr;
  std::map<std::string, sqlite3_stmt*> statements_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Sql>> OpenSqlite(const std::string& path,
                                                Access access) {
  auto connection = std::make_unique<Sqlite>();
  ARENA_RETURN_IF_ERROR(connection->Open(path, access));
  return connection;
}

}  // namespace botarena::server
