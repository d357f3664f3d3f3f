// Gives each free core the job that has the best claim to it.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "server/lobby/core.h"
#include "server/lobby/engine_clock.h"
#include "server/lobby/lobby.h"
#include "server/queue/backoff.h"
#include "server/queue/fair_shares.h"
#include "server/queue/queue.h"
#include "server/support/mailbox.h"

namespace botarena::server {

// Used on the engine's thread only.
class Dispatcher {
 public:
  using CorePointer = std::shared_ptr<Core>;

  // `prepare` begins a table's match. If that has a core, the engine sends it
  // End in time, and calls Settle.
  Dispatcher(Services& services, EngineClock& clock, Mailbox& mailbox,
             Lobby& lobby, std::function<void(Table)> prepare);

  const std::vector<CorePointer>& cores() const { return cores_; }
  void Add(CorePointer core);
  // Its build is queued again. Its match is for the caller to end.
  void Remove(Core& core, const std::string& reason);

  void SetTools(Core& core, Toolbox toolbox);
  void OnBuilt(Core& core, work::Report::Built built);
  void OnEnded(Core& core);
  void OnFault(Core& core, const std::string& fault);

  // How many more tables may wait for a core.
  int RoomToWait() const;
  // Takes a table of connected bots and uploads. If no core comes, the house
  // takes the uploads' seats.
  void Wait(Table table);

  // Starts builds, and up to `room` matches.
  void Dispatch(int room);
  // The table's match is stored, or has come to nothing by `mishap`.
  void Settle(const Table& table, const std::optional<Mishap>& mishap);
  // Lets the waiting tables go, and starts nothing more.
  void Stop();

 private:
  // A job that could be done now. With none of the three set it is a fixture.
  struct Claim {
    int64_t account_id = 0;
    Need need = Need::kFirstMatches;
    // Among equal claims the lowest goes first.
    double order = 0;
    const Field* field = nullptr;
    const PendingBuild* build = nullptr;
    const Contender* contender = nullptr;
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

  void TakeBacklog(std::shared_ptr<const Backlog> backlog);
  void TellOfWorkers();
  void ForEachClaim(const Toolbox& toolbox, bool may_play,
                    const std::function<void(const Claim&)>& visit) const;
  std::optional<Claim> BestClaim(const Toolbox& toolbox, bool may_play);
  void Start(const CorePointer& core, const Claim& claim);
  void StartBuild(const CorePointer& core, const PendingBuild& build);
  void StartTrial(const CorePointer& core, const PendingBuild& build);
  void StartFixture(const CorePointer& core, const Field& field);
  void StartMatch(const CorePointer& core, Table table);
  // For the store's thread to call. It has `start` called on the engine's.
  template <typename Work>
  Queue::Leased<Work> OnLease(std::function<void(std::optional<Work>)> start);
  void CountBegun(const Table& table, int change);
  void SeatTheHouseInstead(Table table);
  void Free(Core& core);

  Services& services_;
  EngineClock& clock_;
  Mailbox& mailbox_;
  Lobby& lobby_;
  const std::function<void(Table)> prepare_;

  std::vector<CorePointer> cores_;
  std::deque<Waiting> waiting_;
  FairShares shares_;
  std::shared_ptr<const Backlog> backlog_;
  // What the backlog still lists, but has been taken or found gone.
  absl::flat_hash_set<std::string> builds_taken_;
  absl::flat_hash_set<std::pair<const Ladder*, const Toolbox*>>
      out_of_fixtures_;
  // By version, for those in the backlog.
  absl::flat_hash_map<int64_t, Progress> progress_;
  // By the submission, or by the ladder of the closing round.
  Backoff build_backoff_;
  Backoff round_backoff_;
  // Those that found no claim. It is cleared when there may be one.
  absl::flat_hash_set<const Toolbox*> idle_;
  bool stopped_ = false;
  Queue queue_;
};

}  // namespace botarena::server
