// The database: one thread writes, committing in groups, and any thread reads.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "server/store/sql.h"

namespace botarena::server {

// Thread-safe. As an Sql it only reads, and sees every write that is done.
class Store final : public Sql {
 public:
  // All or nothing. An error undoes this change and no other.
  using Change = std::function<absl::Status(Sql&)>;
  using Done = std::function<void(const absl::Status&)>;

  // Makes or migrates the database.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const std::string& path);

  // Commits the changes that are queued.
  ~Store() override;

  // Changes are made in the order given. `done` is called on the writer's
  // thread, with OK only once the change is on the disk.
  void Write(Change change, Done done);
  absl::Status WriteAndWait(Change change);
  // Returns when every change so far is done.
  void Flush();

  absl::StatusOr<Rows> Query(const std::string& statement,
                             const std::vector<Value>& arguments) override;

 private:
  struct Job {
    Change change;
    Done done;
    absl::Status status;
  };

  Store(std::string path, std::unique_ptr<Sql> writer);

  void WriteUntilStopped(const std::stop_token& stop);
  absl::Status Commit(std::vector<Job>& jobs);

  const std::string path_;
  const std::unique_ptr<Sql> writer_;
  std::mutex mutex_;
  std::condition_variable_any queued_;
  std::vector<Job> jobs_;                           // Guarded by mutex_.
  std::vector<std::unique_ptr<Sql>> idle_readers_;  // Guarded by mutex_.
  std::jthread thread_;
};

}  // namespace botarena::server
