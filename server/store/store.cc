#include "server/store/store.h"

#include <future>
#include <utility>

#include "sdk/games/support/status.h"
#include "server/store/migrations.h"
#include "server/store/sqlite.h"

namespace botarena::server {
namespace {

constexpr size_t kMostIdleReaders = 8;

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const std::string& path) {
  ARENA_ASSIGN_OR_RETURN(std::unique_ptr<Sql> writer,
                         Within(path, OpenSqlite(path, Access::kWrite)));
  std::unique_ptr<Store> store(new Store(path, std::move(writer)));
  ARENA_RETURN_IF_ERROR(Within(path, store->WriteAndWait(Migrate)));
  return store;
}

Store::Store(std::string path, std::unique_ptr<Sql> writer)
    : path_(std::move(path)),
      writer_(std::move(writer)),
      thread_(
          [this](const std::stop_token& stop) { WriteUntilStopped(stop); }) {}

Store::~Store() = default;

void Store::Write(Change change, Done done) {
  const std::lock_guard lock(mutex_);
  jobs_.push_back({std::move(change), std::move(done)});
  queued_.notify_one();
}

absl::Status Store::WriteAndWait(Change change) {
  const auto written = std::make_shared<std::promise<absl::Status>>();
  std::future<absl::Status> status = written->get_future();
  Write(std::move(change),
        [written](const absl::Status& done) { written->set_value(done); });
  return status.get();
}

void Store::Flush() {
  WriteAndWait([](Sql& /*sql*/) { return absl::OkStatus(); }).IgnoreError();
}

absl::StatusOr<Rows> Store::Query(const std::string& statement,
                                  const std::vector<Value>& arguments) {
  std::unique_ptr<Sql> reader;
  if (const std::lock_guard lock(mutex_); !idle_readers_.empty()) {
    reader = std::move(idle_readers_.back());
    idle_readers_.pop_back();
  }
  if (reader == nullptr) {
    ARENA_ASSIGN_OR_RETURN(reader, OpenSqlite(path_, Access::kRead));
  }
  absl::StatusOr<Rows> rows = reader->Query(statement, arguments);
  const std::lock_guard lock(mutex_);
  if (idle_readers_.size() < kMostIdleReaders) {
    idle_readers_.push_back(std::move(reader));
  }
  return rows;
}

void Store::WriteUntilStopped(const std::stop_token& stop) {
  while (true) {
    std::vector<Job> jobs;
    {
      std::unique_lock lock(mutex_);
      if (!queued_.wait(lock, stop, [this] { return !jobs_.empty(); })) return;
      jobs.swap(jobs_);
    }
    const absl::Status committed = Commit(jobs);
    // SQLite may have rolled back already, and then this fails harmlessly.
    if (!committed.ok()) writer_->Run("ROLLBACK").IgnoreError();
    for (const Job& job : jobs)
      job.done(committed.ok() ? job.status : committed);
  }
}

absl::Status Store::Commit(std::vector<Job>& jobs) {
  ARENA_RETURN_IF_ERROR(writer_->Run("BEGIN IMMEDIATE"));
  for (Job& job : jobs) {
    ARENA_RETURN_IF_ERROR(writer_->Run("SAVEPOINT change"));
    job.status = job.change(*writer_);
    if (!job.status.ok() && !writer_->Run("ROLLBACK TO change").ok()) {
      return job.status;  // It took the whole transaction with it.
    }
    ARENA_RETURN_IF_ERROR(writer_->Run("RELEASE change"));
  }
  return writer_->Run("COMMIT");
}

}  // namespace botarena::server
