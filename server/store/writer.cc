#include "server/store/writer.h"

#include <thread>
#include <utility>

#include "sdk/base/status.h"
#include "server/store/migrations.h"
#include "server/support/calendar.h"
#include "server/support/log.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

constexpr int64_t kReceiptLifeMillis = int64_t{24} * 60 * 60 * 1000;

}  // namespace

absl::StatusOr<std::unique_ptr<Writer>> Writer::Open(
    const std::string& location, Duration patience) {
  std::unique_ptr<Writer> writer(new Writer(location, patience));
  ARENA_ASSIGN_OR_RETURN(writer->sql_, OpenDatabase(location, Access::kWrite));
  Sql& sql = *writer->sql_;
  ARENA_RETURN_IF_ERROR(BeginWriting(sql, writer->dialect_));
  ARENA_RETURN_IF_ERROR(Migrate(sql, writer->dialect_));
  ARENA_RETURN_IF_ERROR(sql.Run("DELETE FROM receipts WHERE written < ?1",
                                {UnixMillis() - kReceiptLifeMillis}));
  ARENA_RETURN_IF_ERROR(sql.Run("COMMIT"));
  return writer;
}

Writer::Writer(std::string location, Duration patience)
    : location_(std::move(location)),
      dialect_(DialectOf(location_)),
      patience_(patience),
      id_(NewId()) {}

std::vector<absl::Status> Writer::Commit(
    const std::vector<Store::Change>& changes) {
  Group group = {.changes = changes, .number = ++groups_};
  absl::Status status = Attempt(group);
  while (Recover(status)) {
    std::this_thread::sleep_for(kReconnectPause);
    status = Attempt(group);
  }
  if (status.ok()) return std::move(group.outcomes);
  // The cause names the database's host, which is for the log alone.
  if (absl::IsUnavailable(status)) {
    status = absl::UnavailableError(
        group.in_doubt ? "the database was lost while it committed, and may "
                         "have kept the change"
                       : "cannot reach the database; try again");
  }
  return std::vector(changes.size(), status);
}

absl::Status Writer::Attempt(Group& group) {
  if (sql_ == nullptr) {
    ARENA_ASSIGN_OR_RETURN(sql_, OpenDatabase(location_, Access::kWrite));
  }
  ARENA_RETURN_IF_ERROR(BeginWriting(*sql_, dialect_));
  if (group.in_doubt) {
    // With the lock held, the earlier transaction has ended one way or the
    // other. pg_xact_status cannot tell which: after a crash its id may have
    // gone to another server's transaction.
    ARENA_ASSIGN_OR_RETURN(
        const int64_t last,
        sql_->Number("SELECT number FROM receipts WHERE writer = ?1", {id_}));
    if (last == group.number) return sql_->Run("ROLLBACK");
    group.in_doubt = false;
  }
  group.outcomes.clear();
  for (const Store::Change& change : group.changes) {
    ARENA_RETURN_IF_ERROR(Apply(change, group.outcomes.emplace_back()));
  }
  if (dialect_ == Dialect::kPostgres) {
    ARENA_RETURN_IF_ERROR(
        sql_->Run("INSERT INTO receipts VALUES (?1, ?2, ?3) ON CONFLICT "
                  "(writer) DO UPDATE SET number = ?2, written = ?3",
                  {id_, group.number, UnixMillis()}));
  }
  const absl::Status committed = sql_->Run("COMMIT");
  group.in_doubt = absl::IsUnavailable(committed);
  return committed;
}

absl::Status Writer::Apply(const Store::Change& change, absl::Status& outcome) {
  ARENA_RETURN_IF_ERROR(sql_->Run("SAVEPOINT change"));
  outcome = change(*sql_);
  // In PostgreSQL this fails if the change has passed over an error.
  if (outcome.ok()) outcome = sql_->Run("RELEASE change");
  if (outcome.ok()) return absl::OkStatus();
  const absl::Status undone = sql_->Run("ROLLBACK TO change");
  if (undone.ok()) return sql_->Run("RELEASE change");
  return absl::IsUnavailable(undone) ? undone : outcome;
}

bool Writer::Recover(const absl::Status& status) {
  if (!absl::IsUnavailable(status)) {
    // SQLite may have rolled back already, and then this fails harmlessly.
    if (!status.ok() && sql_ != nullptr) sql_->Run("ROLLBACK").IgnoreError();
    if (std::exchange(lost_since_, std::nullopt)) {
      Log(Severity::kInfo, "the database is back");
    }
    return false;
  }
  sql_.reset();
  if (!lost_since_) {
    lost_since_ = SteadyNow();
    Log(Severity::kWarning, status.message(), "; trying again");
  }
  return SteadyNow() - *lost_since_ < patience_;
}

}  // namespace botarena::server
