// Runs every match of a server, on one thread that never blocks.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/lobby/dispatcher.h"
#include "server/lobby/engine_clock.h"
#include "server/lobby/live_match.h"
#include "server/lobby/lobby.h"
#include "server/lobby/services.h"
#include "server/lobby/sessions.h"
#include "server/support/mailbox.h"

namespace botarena::server {

// A longer stall of the host voids the matches in which it times a bot.
inline constexpr Duration kLongestStall = std::chrono::seconds(1);

// The transport calls these methods and drains the mailbox on one thread, and
// writes out the streams' outboxes after each call. Whatever could take long
// (the database, making a level, a built-in bot's move) runs on a pool and
// comes back through the mailbox, so the engine needs no locks.
class Engine {
 public:
  Engine(Services& services, EngineClock& clock);
  ~Engine();

  Mailbox& mailbox() { return mailbox_; }

  void OnRequest(const std::shared_ptr<Stream>& stream,
                 const v1::PlayRequest& request);
  // In place of a Join, for an opened stream whose transport has admitted it.
  absl::Status Enter(Stream& stream, absl::StatusOr<Ticket> ticket);
  // Nothing more will be read from `stream`. It must be called before the
  // stream is destroyed.
  void OnDrop(Stream& stream);
  // Call it every kTickInterval.
  void OnTick();

  // May be called from any thread. The connected bots that `is_meant` picks
  // play out their matches, and are then sent away with `farewell`.
  void Dismiss(std::function<bool(const Ticket&)> is_meant,
               std::string farewell);

  void AddCore(std::shared_ptr<Core> core);
  // May be called from any thread. An empty report renews the core's lease, as
  // any other does.
  void PostReport(std::shared_ptr<Core> core, work::Report report);
  // Voids its match, which is then played again.
  void RemoveCore(Core& core, const std::string& reason);

  // Voids the running matches, and refuses new ones.
  void Stop();
  // Whether, since Stop, every result has been announced.
  bool stopped() const { return stopping_ && unannounced_ == 0; }

 private:
  using MatchPointer = std::shared_ptr<LiveMatch>;

  void Join(const std::shared_ptr<Stream>& stream, const v1::Join& join);
  absl::Status Resume(Stream& stream, const v1::Resume& resume);
  void Answer(Session& session, const v1::PlayRequest& request);
  void Leave(Session& session);
  void Drop(Session& session, absl::Status status);
  // Calls `event` with each match that `session` is playing.
  void ForMatchesOf(const Session& session,
                    void (LiveMatch::*event)(const Session&, Instant));

  void OnReport(Core& core, work::Report report);
  void TendCores(Instant now);

  // How many more matches may begin.
  int Room() const;
  void SeatAgain(const std::shared_ptr<Session>& session);
  void Prepare(Table table);
  void Begin(Table table, absl::StatusOr<MatchPlan> plan);
  LiveMatch::Delegate DelegateFor(uint32_t first_seat_id);
  void VoidAll(const std::string& reason, bool only_if_timed_here);
  void ConcludeIfOver(LiveMatch& match);
  void Announce(const LiveMatch& match, const v1::Match& result,
                const absl::Status& stored);
  // Takes the table's match off its sessions' counts. With a `failure` they
  // begin no more. With a `mishap` the match does not count.
  void Release(const Table& table, const absl::Status& failure,
               const std::optional<Mishap>& mishap);

  Services& services_;
  EngineClock& clock_;
  Mailbox mailbox_;
  Admission admission_;
  Sessions sessions_;
  Lobby lobby_;
  Dispatcher dispatcher_;
  // By the id of their first seat.
  std::map<uint32_t, MatchPointer> playing_;
  // From the seating of a table to the announcement of its result.
  int unannounced_ = 0;
  // Of the joins that are being admitted.
  size_t join_bytes_ = 0;
  uint32_t next_seat_id_ = 1;
  Instant next_sweep_;
  bool stopping_ = false;
  // Admissions mostly wait for commits, which many can share.
  Pool admissions_{8};
  Pool chores_{CountCores()};
  Pool builtin_bots_{CountCores()};
};

}  // namespace botarena::server
