#include "server/store/reader_pool.h"

#include <limits>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "sdk/base/status.h"
#include "server/store/database.h"
#include "server/store/postgres.h"

namespace botarena::server {
namespace {

// PostgreSQL admits only so many, usually 100 from all servers together.
constexpr int kMostKept = 8;

}  // namespace

ReaderPool::ReaderPool(std::string location, Duration patience)
    : location_(std::move(location)),
      patience_(patience),
      most_lent_(DialectOf(location_) == Dialect::kPostgres
                     ? kMostKept
                     : std::numeric_limits<int>::max()) {}

absl::StatusOr<Rows> ReaderPool::Query(const std::string& statement,
                                       const std::vector<Value>& arguments) {
  const Instant deadline = SteadyNow() + patience_;
  while (true) {
    absl::StatusOr<Rows> rows = Attempt(statement, arguments);
    if (!absl::IsUnavailable(rows.status())) return rows;
    // The cause names the database's host, which is not for callers to know.
    if (SteadyNow() >= deadline) {
      return absl::UnavailableError("cannot reach the database; try again");
    }
    std::this_thread::sleep_for(kReconnectPause);
  }
}

absl::StatusOr<Rows> ReaderPool::Attempt(const std::string& statement,
                                         const std::vector<Value>& arguments) {
  Reader reader = Borrow();
  const absl::Cleanup give_back = [&] { Return(std::move(reader)); };
  if (reader.sql == nullptr || IsLeftBehind(reader)) {
    reader.sql.reset();
    ARENA_ASSIGN_OR_RETURN(reader.sql, OpenDatabase(location_, Access::kRead));
    reader.checked_at = SteadyNow();
  }
  absl::StatusOr<Rows> rows = reader.sql->Query(statement, arguments);
  if (absl::IsUnavailable(rows.status())) reader.sql.reset();
  return rows;
}

bool ReaderPool::IsLeftBehind(Reader& reader) const {
  if (SteadyNow() - reader.checked_at < kReadOnlyCheckInterval ||
      DialectOf(location_) != Dialect::kPostgres) {
    return false;
  }
  reader.checked_at = SteadyNow();
  return IsReadOnly(*reader.sql).value_or(true);
}

ReaderPool::Reader ReaderPool::Borrow() {
  std::unique_lock lock(mutex_);
  returned_.wait(lock, [this] { return lent_ < most_lent_; });
  ++lent_;
  if (idle_.empty()) return {};
  Reader reader = std::move(idle_.back());
  idle_.pop_back();
  return reader;
}

void ReaderPool::Return(Reader reader) {
  const std::lock_guard lock(mutex_);
  if (reader.sql == nullptr) {
    idle_.clear();  // What ended one has ended the others.
  } else if (std::ssize(idle_) < kMostKept) {
    idle_.push_back(std::move(reader));
  }
  --lent_;
  returned_.notify_one();
}

}  // namespace botarena::server
