// The database: one thread writes, committing in groups, and any thread reads.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "server/store/sql.h"

namespace botarena::server {

class Writer;

// Thread-safe. As an Sql it only reads, and sees every write that is done.
class Store final : public Sql {
 public:
  // All or nothing. An error undoes this change and no other. Nothing else
  // writes meanwhile, on any server, so it may read and then write. If the
  // connection is lost before the commit it is called again, so whatever it
  // does outside the database must bear repeating.
  using Change = std::function<absl::Status(Sql&)>;
  using Done = std::function<void(const absl::Status&)>;

  // Makes or migrates the database at `location`, a file or a postgresql://
  // URL. If that is lost later, writes wait until it has been gone for
  // `patience`, and a read for a tenth of that. Then they fail with
  // Unavailable.
  static absl::StatusOr<std::unique_ptr<Store>> Open(
      const std::string& location,
      std::chrono::milliseconds patience = std::chrono::seconds(30));

  // Commits the changes that are queued.
  ~Store() override;

  // Whether other servers may be using the database.
  bool is_shared() const { return is_shared_; }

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
  };

  Store(bool is_shared, std::unique_ptr<Writer> writer,
        std::unique_ptr<Sql> readers);

  void WriteUntilStopped(const std::stop_token& stop);

  const bool is_shared_;
  const std::unique_ptr<Writer> writer_;
  const std::unique_ptr<Sql> readers_;
  std::mutex mutex_;
  std::condition_variable_any queued_;
  std::deque<Job> jobs_;  // Guarded by mutex_.
  std::jthread thread_;
};

}  // namespace botarena::server
