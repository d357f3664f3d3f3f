// Takes finished matches to the store, and gives one-seat matches their par.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "botarena/v1/record.pb.h"
#include "sdk/base/cores.h"
#include "sdk/match/local_match.h"
#include "server/ladder/ladder.h"
#include "server/ladder/ladders.h"
#include "server/ranking/ratings.h"
#include "server/store/matches.h"
#include "server/store/store.h"
#include "server/support/pool.h"

namespace botarena::server {

// A par that is being computed.
struct ParOrder;

// What is known of a match before it is played.
struct MatchPlan {
  std::string id;
  const Ladder* ladder = nullptr;
  // Both are 0 in practice.
  int round = 0;
  int64_t round_id = 0;
  bool recorded = true;
  // Runs its uploads, if it has any.
  std::string worker;
  // Set if it was planned in the database.
  std::optional<Fixture> fixture;
  // Set if it is the trial of the upload in its first seat.
  std::optional<BuildLease> trial;
  Level level;
  // In seat order.
  std::vector<Entrant> entrants;
  // Null if the match gets no par.
  std::shared_ptr<ParOrder> par;

  void RankIn(const RoundState& state) {
    round = state.round;
    round_id = state.round_id;
  }
  bool ranked() const { return round_id != 0; }
  // Whether others may still have to play its level, which is hidden.
  bool shares_level() const {
    return fixture && ranked() && entrants.size() == 1 && par == nullptr;
  }
  // The same once it is over. A void fixture is played again.
  bool HidesLevelAfter(bool is_void) const {
    return shares_level() || (fixture && is_void);
  }
};

// Thread-safe.
class Scorekeeper {
 public:
  // Called with the result, or with the error that kept it from being stored
  // and the match made void.
  using Announce = std::function<void(const v1::Match&, const absl::Status&)>;

  Scorekeeper(Store& store, Ratings& ratings, const Ladders& ladders);
  // Pars that are not done are left for the next start.
  ~Scorekeeper();

  // Computes the pars that stored matches lack, in one round or in all: those
  // that a stopped server left, and those of a closing round's levels that
  // everyone has now played.
  absl::Status ComputeMissingPars(std::optional<int64_t> round_id);
  // The same for all rounds, if a par could not be stored or its level could
  // not be read since the last call.
  absl::Status RetryFailedPars();

  // Starts computing a par in the background. Order it as the match begins,
  // and it is usually there by the end.
  std::shared_ptr<ParOrder> OrderPar(const MatchPlan& plan);
  // While this holds, matches that need a par should wait.
  bool IsBehind(bool ranked) const;

  // Calls `announce`, on any thread, once the result is committed. It does not
  // wait for a par.
  void StoreResult(const MatchPlan& plan, PlayedMatch played,
                   Announce announce);
  absl::StatusOr<v1::Match> StoreResultAndWait(const MatchPlan& plan,
                                               PlayedMatch played);

 private:
  struct ParQueue {
    explicit ParQueue(int threads)
        : solvers(threads, Pool::Priority::kBackground) {}

    std::atomic<int> pending = 0;
    Pool solvers;
  };

  // Null if the scorekeeper is stopping, or the host has failed.
  std::shared_ptr<StoredPar> Solve(const Level& level);
  void CompleteOrder(ParOrder& order, const Level& level);
  // An error if its game is no longer there to be played.
  absl::StatusOr<Level> LevelOf(const v1::Setup& setup,
                                const std::string& ladder) const;
  // For stored matches, which are all on one level.
  absl::Status ComputeParOfLevel(const std::vector<std::string>& ids);
  void StorePar(std::vector<std::string> ids,
                std::shared_ptr<const StoredPar> par);

  Store& store_;
  Ratings& ratings_;
  const Ladders& ladders_;

  std::stop_source stop_;
  std::atomic<bool> has_failed_ = false;
  std::mutex mutex_;
  // A fixed level is solved once. Guarded by mutex_.
  std::map<const Ladder*, std::shared_ptr<ParOrder>> fixed_pars_;
  // The levels that ComputeMissingPars is solving. Guarded by mutex_.
  std::set<std::string> levels_in_work_;
  ParQueue ranked_pars_{CountCores()};
  // Apart, so that practice cannot hold up a ladder.
  ParQueue practice_pars_{1};
};

}  // namespace botarena::server
