// The builds, trials and fixtures that wait in the database, which other
// servers may share.
#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/scheduling/backlog.h"
#include "server/scheduling/house.h"
#include "server/store/events.h"
#include "server/store/fixtures.h"
#include "server/support/secrets.h"

namespace botarena::server {

// On a thread of its own it reads the backlog, keeps this server's leases, and
// takes closing rounds and tournaments on to their ends. Thread-safe, and no
// method waits for the database.
class WorkQueue {
 public:
  struct LeasedFixture {
    Fixture fixture;
    // In seat order.
    std::vector<UploadedBot> bots;
  };
  // Called on the store's thread. It gets nothing if the work is gone, or the
  // database failed.
  template <typename Work>
  using Leased = std::function<void(std::optional<Work>)>;

  WorkQueue(const Config& config, Store& store, Ratings& ratings,
            Scorekeeper& scorekeeper, const House& house);
  // Gives up this server's leases.
  ~WorkQueue();

  // Never null. It is a new object each time that it has been read again.
  std::shared_ptr<const Backlog> backlog() const { return backlog_.Get(); }
  // Has the backlog read again soon.
  void Wake();
  // Tells authors and other servers, through the database, what can be built.
  // `cores` has the name of each one's worker.
  void SetWorkers(std::vector<std::string> cores, Toolboxes toolboxes);

  // Names this server's lease, for the calls below.
  BuildLease LeaseOn(const std::string& submission_id) const {
    return {server_id_, submission_id};
  }
  void TakeBuild(const BuildLease& lease, Leased<work::Order::Build> leased);
  void EndBuild(const BuildLease& lease, work::Report::Built built);
  void TakeTrial(const BuildLease& lease, Leased<UploadedBot> leased);
  void GiveBack(const BuildLease& lease,
                const std::optional<JobFailure>& failure);

  // Cancels the fixtures that it comes to whose uploads are all withdrawn.
  void TakeFixture(FixtureFilter filter, Leased<LeasedFixture> leased);
  void GiveBack(const Fixture& fixture,
                const std::optional<JobFailure>& failure);

 private:
  // The progress of a closing round when this server first saw it.
  struct Pace {
    int64_t time = 0;
    int played = 0;
  };

  struct Workers {
    bool operator==(const Workers&) const = default;

    std::vector<std::string> cores;
    Toolboxes toolboxes;
  };

  void Run(const std::stop_token& stop);
  absl::Status Poll();
  absl::Status KeepLeases();
  absl::Status AddLadderWork(const Ladder& ladder, const Toolboxes& toolboxes,
                             Backlog& backlog);
  absl::Status AddEventWork(const Toolboxes& toolboxes, Backlog& backlog);
  // For an event with no fixture left: draws its next ones, or ends it.
  absl::Status Advance(const Ladder& ladder, const Event& event);
  // Begins a closed ladder's closing round, or says what keeps it from that.
  absl::Status Close(const Ladder& ladder,
                     const std::vector<PendingBuild>& builds,
                     const Toolboxes& toolboxes, RoundState& state);
  absl::Status DrawNextPass(int64_t round_id);
  absl::Status FollowClosingRound(int64_t round_id, v1::ClosingRound& round);
  // Runs `lease` as a change. If its commit fails it may still have been made,
  // so the work goes to `give_back`.
  template <typename Work>
  void Take(std::function<absl::StatusOr<std::optional<Work>>(Sql&)> lease,
            std::function<void(const Work&)> give_back, Leased<Work> leased);
  // Makes a change that frees a lease, however long the database is away.
  void WriteWithRetry(Store::Change change);

  const Config& config_;
  Store& store_;
  Ratings& ratings_;
  Scorekeeper& scorekeeper_;
  const House& house_;
  const std::string server_id_ = NewId();
  Shared<std::shared_ptr<const Backlog>> backlog_;
  Shared<Workers> workers_;

  // Used on the queue's thread only.
  std::optional<Workers> workers_told_;
  Instant next_par_retry_;
  Instant next_renewal_;
  std::map<int64_t, Pace> paces_;

  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool awake_ = false;                   // Guarded by mutex_.
  std::vector<Store::Change> to_retry_;  // Guarded by mutex_.
  std::jthread thread_;
};

}  // namespace botarena::server
