#include "server/store/reader_pool.h"

#include <limits>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "sdk/games/support/status.h"
#include "server/store/database.h"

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
  std::unique_ptr<Sql> reader = Borrow();
  const absl::Cleanup give_back = [&] { Return(std::move(reader)); };
  if (reader == nullptr) {
    ARENA_ASSIGN_OR_RETURN(reader, OpenDatabase(location_, Access::kRead));
  }
  absl::StatusOr<Rows> rows = reader->Query(statement, arguments);
  if (absl::IsUnavailable(rows.status())) reader.reset();
  return rows;
}

std::unique_ptr<Sql> ReaderPool::Borrow() {
  std::unique_lock lock(mutex_);
  returned_.wait(lock, [this] { return lent_ < most_lent_; });
  ++lent_;
  if (idle_.empty()) return nullptr;
  std::unique_ptr<Sql> reader = std::move(idle_.back());
  idle_.pop_back();
  return reader;
}

void ReaderPool::Return(std::unique_ptr<Sql> reader) {
  const std::lock_guard lock(mutex_);
  if (reader == nullptr) {
    idle_.clear();  // What ended one has ended the others.
  } else if (std::ssize(idle_) < kMostKept) {
    idle_.push_back(std::move(reader));
  }
  --lent_;
  returned_.notify_one();
}

}  // namespace botarena::server
