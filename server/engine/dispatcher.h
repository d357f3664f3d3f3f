// Gives each free worker the job whose turn it is.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "server/engine/engine_clock.h"
#include "server/engine/lobby.h"
#include "server/engine/running_matches.h"
#include "server/engine/worker_handle.h"
#include "server/scheduling/backoff.h"
#include "server/scheduling/fair_shares.h"
#include "server/scheduling/work_queue.h"
#include "server/support/mailbox.h"

namespace botarena::server {

// Used on the engine's thread only.
class Dispatcher {
 public:
  using WorkerPointer = std::shared_ptr<WorkerHandle>;

  Dispatcher(const Config& config, const Scorekeeper& scorekeeper,
             const House& house, WorkQueue& queue, EngineClock& clock,
             Mailbox& mailbox, Lobby& lobby, RunningMatches& matches);

  const std::vector<WorkerPointer>& workers() const { return workers_; }
  void Add(WorkerPointer worker);
  // Queues the worker's build again. The caller ends its match.
  void Remove(WorkerHandle& worker, const std::string& reason);

  void SetTools(WorkerHandle& worker, Toolbox toolbox);
  void OnBuilt(WorkerHandle& worker, work::Report::Built built);
  void OnEnded(WorkerHandle& worker);
  void OnFault(WorkerHandle& worker, const std::string& fault);

  // How many more tables may wait for a worker.
  int RoomToWait() const;
  // Takes a table of connected bots and uploads. If no worker comes, the house
  // takes the uploads' seats, or the bots go back to the lobby.
  void Wait(Table table);

  // Starts builds, and as many matches as there is room for.
  void Dispatch();
  // The table's match is stored, or has come to nothing by `failure`.
  void OnMatchDone(const Table& table,
                   const std::optional<JobFailure>& failure);
  // Lets the waiting tables go, and starts nothing more.
  void Stop();

 private:
  // A job that could be done now: a build or trial, an upload's match, a
  // waiting table or a round's fixture.
  struct JobCandidate {
    int64_t account_id = 0;
    Need need = Need::kFirstMatches;
    // Among equal candidates the lowest goes first.
    double order = 0;
    const LadderWork* ladder_work = nullptr;
    const RoundWork* round = nullptr;
    const PendingBuild* build = nullptr;
    const ActiveUpload* upload = nullptr;
    std::optional<size_t> waiting;
  };

  struct Waiting {
    Table table;
    Instant since;
  };

  // An upload's matches in its round. They run ahead of the backlog's counts.
  struct Progress {
    int begun = 0;
    // As the backlog last had it.
    int ended = 0;
  };

  void OnNewBacklog(std::shared_ptr<const Backlog> backlog);
  void PublishWorkers();
  void ForEachCandidate(
      const Toolbox& toolbox, bool may_play,
      const std::function<void(const JobCandidate&)>& visit) const;
  std::optional<JobCandidate> ChooseJob(const Toolbox& toolbox, bool may_play);
  void Start(const WorkerPointer& worker, const JobCandidate& candidate);
  void StartOwnMatch(const WorkerPointer& worker, const Ladder& ladder,
                     const UploadedBot& lead);
  void StartBuild(const WorkerPointer& worker, const PendingBuild& build);
  void StartTrial(const WorkerPointer& worker, const PendingBuild& build);
  void StartFixture(const WorkerPointer& worker, const RoundWork& round);
  void StartMatch(const WorkerPointer& worker, Table table);
  // Returns a callback for the store's thread, which posts `start` to the
  // engine's.
  template <typename Work>
  WorkQueue::Leased<Work> OnLease(
      std::function<void(std::optional<Work>)> start);
  void CountBegun(const Table& table, int change);
  // Gives the house the seats of the uploads that `toolbox` cannot run, or of
  // all uploads if it is null. False if the house has no bot for one.
  bool SeatTheHouseInstead(Table& table, const Toolbox* toolbox) const;
  void StartWithoutWorker(Table table);
  void Free(WorkerHandle& worker);

  const Config& config_;
  const Scorekeeper& scorekeeper_;
  const House& house_;
  WorkQueue& queue_;
  EngineClock& clock_;
  Mailbox& mailbox_;
  Lobby& lobby_;
  RunningMatches& matches_;

  std::vector<WorkerPointer> workers_;
  std::deque<Waiting> waiting_;
  FairShares shares_;
  std::shared_ptr<const Backlog> backlog_;
  // Work that the backlog still lists, but that has been taken or found gone.
  absl::flat_hash_set<std::string> builds_taken_;
  absl::flat_hash_set<std::pair<int64_t, const Toolbox*>> out_of_fixtures_;
  // The versions that have been found to lack rivals.
  absl::flat_hash_set<int64_t> without_table_;
  // The matches in a row that a ladder's referee has made void.
  absl::flat_hash_map<const Ladder*, int> referee_voids_;
  // By version, for those in the backlog.
  absl::flat_hash_map<int64_t, Progress> progress_;
  // By the submission, or by the ladder or the round.
  Backoff build_backoff_;
  Backoff round_backoff_;
  // The toolboxes for which there was no job. Cleared when there may be one.
  absl::flat_hash_set<const Toolbox*> idle_;
  bool stopped_ = false;
};

}  // namespace botarena::server
