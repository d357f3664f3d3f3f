// A server's dealings with the durable queue, which other servers may share.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/lobby/services.h"
#include "server/queue/backlog.h"
#include "server/store/fixtures.h"
#include "server/support/secrets.h"

namespace botarena::server {

// On a thread of its own it reads the backlog, keeps this server's leases, and
// takes closed ladders through their closing rounds. Thread-safe, and no method
// waits for the database.
class Queue {
 public:
  struct LeasedFixture {
    Fixture fixture;
    std::vector<Player> players;
  };
  // Called on the store's thread. It gets nothing if the work is gone, or the
  // database failed.
  template <typename Work>
  using Leased = std::function<void(std::optional<Work>)>;

  explicit Queue(Services& services);
  // Gives up this server's leases.
  ~Queue();

  // Never null. It is a new object each time that it has been read again.
  std::shared_ptr<const Backlog> backlog() const { return backlog_.Get(); }
  // Has it read again soon.
  void Wake();
  // Tells authors, through the database, whether anything can build.
  void SetCores(int cores);

  void TakeBuild(const std::string& submission_id,
                 Leased<work::Order::Build> leased);
  void EndBuild(const std::string& submission_id, work::Report::Built built);

  void TakeFixture(const Ladder& ladder, Leased<LeasedFixture> leased);
  void GiveBack(const Fixture& fixture);

 private:
  // The progress of a closing round when this server first saw it.
  struct Pace {
    int64_t time = 0;
    int played = 0;
  };

  void Run(const std::stop_token& stop);
  absl::Status Poll();
  absl::Status KeepLeases();
  absl::StatusOr<Field> Survey(const Ladder& ladder);
  absl::Status Close(const Ladder& ladder);
  absl::Status FollowClosingRound(int64_t round_id, v1::ClosingRound& round);
  // Makes a change that frees a lease, however long the database is away.
  void Insist(Store::Change change);

  Services& services_;
  Store& store_;
  const std::string server_id_ = NewId();
  Shared<std::shared_ptr<const Backlog>> backlog_;
  std::atomic<int> cores_ = 0;

  // Used on the queue's thread only.
  std::optional<int> cores_told_;
  Instant next_renewal_;
  std::map<int64_t, Pace> paces_;

  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool awake_ = false;                   // Guarded by mutex_.
  std::vector<Store::Change> to_retry_;  // Guarded by mutex_.
  std::jthread thread_;
};

}  // namespace botarena::server
