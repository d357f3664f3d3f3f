// The life of a match in the engine: prepared, begun, concluded and announced.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "server/engine/engine_clock.h"
#include "server/engine/live_match.h"
#include "server/support/mailbox.h"

namespace botarena::server {

// Used on the engine's thread only. Making a level, a built-in bot's move,
// waiting for a referee and packing a record run on its pools, and come back
// through the mailbox.
class RunningMatches {
 public:
  struct Listener {
    std::function<void(const Table&)> on_begun;
    // The match has been announced, or could not begin. With an `error` its
    // sessions should begin no more. With a `failure` it does not count.
    std::function<void(const Table&, const absl::Status& error,
                       const std::optional<JobFailure>& failure)>
        on_done;
  };

  RunningMatches(const Config& config, Scorekeeper& scorekeeper,
                 Broadcast& broadcast, EngineClock& clock, Mailbox& mailbox,
                 Listener listener);

  // How many more matches may begin.
  int Room() const { return config_.limits.live_matches - unannounced_; }
  // Makes the table's level, and then begins its match. An own game's first
  // waits until the server may have another referee.
  void Prepare(Table table);
  // Lets a table of connected bots go without a match.
  void Cancel(const Table& table);
  // Call it after each event of a match. It sends what is due and, if the match
  // is over, has it stored. From then on the match must not be touched.
  void Continue(LiveMatch& match, Instant now);
  void OnTick(Instant now);
  // Voids the matches in which this server times a bot.
  void OnStall(const std::string& reason);

  // Voids all matches, and begins no more.
  void Stop(const std::string& reason);
  // Whether, since Stop, every result has been announced.
  bool stopped() const { return stopping_ && unannounced_ == 0; }
  // Waits until the matches that are over have been handed to the store, and
  // their programs have ended.
  void Finish() {
    chores_.Finish();
    programs_.Finish();
  }

 private:
  void Begin(Table table, absl::StatusOr<MatchPlan> plan);
  void MakeLevel(Table table);
  void FreeReferee(const Table& table);
  void GiveOutReferees();
  Waiting::Runner RunnerFor(uint32_t first_seat_id, Pool& pool);
  // Calls `event` and then Continue with each match.
  void ForEach(Instant now, const std::function<void(LiveMatch&)>& event);
  void Conclude(LiveMatch& match);
  void Announce(const LiveMatch& match, const v1::Match& result,
                const absl::Status& stored);

  const Config& config_;
  Scorekeeper& scorekeeper_;
  Broadcast& broadcast_;
  EngineClock& clock_;
  Mailbox& mailbox_;
  const Listener listener_;
  // By the id of their first seat.
  std::map<uint32_t, std::shared_ptr<LiveMatch>> playing_;
  // From Prepare to the announcement of the result.
  int unannounced_ = 0;
  // The tables of own games that have a referee, and those that wait for one.
  int referees_ = 0;
  std::deque<Table> ranked_queue_;
  std::deque<Table> practice_queue_;
  uint32_t next_seat_id_ = 1;
  bool stopping_ = false;
  Pool chores_{CountCores()};
  Pool builtin_bots_{CountCores()};
  // Each job waits for a program of an own game, so none may wait for another.
  Pool programs_{Pool::kAsNeeded};
};

}  // namespace botarena::server
