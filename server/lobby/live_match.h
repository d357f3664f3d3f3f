// Drives the referee of one match on the server.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sdk/match/referee.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/table.h"
#include "server/ranking/scorekeeper.h"

namespace botarena::server {

// A connected seat has this much more for each answer.
inline constexpr Duration kNetworkAllowance = std::chrono::milliseconds(100);
// A one-seat match waits this long for a dropped stream, once, off the clock.
inline constexpr Duration kResumeWait = std::chrono::seconds(30);
// A match without a clock ends when nobody has answered for this long.
inline constexpr Duration kIdleLimit = std::chrono::hours(1);

// Used on the engine's thread only. Each event is followed by sending the seats
// and spectators whatever it made due.
class LiveMatch {
 public:
  // Runs `work` on another thread, and hands its answer to OnMove or, if it
  // has none, to OnReady.
  using Delegate = std::function<void(
      int seat, std::function<std::optional<v1::Move>()> work)>;

  // Seat ids count up from `first_seat_id`.
  LiveMatch(MatchPlan plan, Table table, uint32_t first_seat_id,
            std::shared_ptr<Channel> channel, Delegate delegate);

  // `allowance` is for each upload.
  void Begin(const work::Allowance& allowance, Instant now);
  void OnReady(int seat, Instant now);
  v1::MoveFate OnMove(int seat, const v1::Move& move, Instant now);
  // From the table's core.
  void OnAnswers(const work::Report::Answers& answers, Instant now);
  void OnTick(Instant now);

  // The stream of `session` has dropped, been replaced, or said it is leaving.
  void OnDrop(const Session& session, Instant now);
  void OnResume(const Session& session, Instant now);
  void OnLeave(const Session& session, Instant now);

  void Void(Mishap mishap, Instant now);
  // The table's core has failed.
  void OnFault(const work::Report& report, Instant now);

  // Set if the match has been made void.
  const std::optional<Mishap>& mishap() const { return mishap_; }

  bool has_clock() const { return !IsOff(table_.clock()); }
  const Referee& referee() const { return referee_; }
  const MatchPlan& plan() const { return plan_; }
  const Table& table() const { return table_; }
  uint32_t SeatId(int seat) const { return first_seat_id_ + seat; }

 private:
  struct Seat {
    // Set for one of the house's bots.
    std::shared_ptr<Bot> builtin;
    // While set, the seat is sent nothing and its clock stands.
    std::optional<Instant> paused_until;
    bool has_paused = false;
    // An upload's core has been told that it is out.
    bool dismissed = false;
    // Filled in again for each frame, which saves allocating its parts.
    v1::Frame frame;
  };

  // Null unless the seat is connected, and its stream has not dropped.
  Outbox* OutboxOf(int seat) const;
  void SendStart(int seat, v1::Start start);
  void SendFrame(int seat, Instant now);
  void SendDue(Instant now);
  void SendTurnIfDue();
  void Show();
  void RemoveIfGone(int seat, Instant now);

  const MatchPlan plan_;
  const Table table_;
  const uint32_t first_seat_id_;
  const std::shared_ptr<Channel> channel_;
  const Delegate delegate_;
  std::vector<Seat> seats_;
  Referee referee_;
  std::optional<Mishap> mishap_;
  Instant last_answer_;
  // What spectators were last shown.
  int shown_frames_ = -1;
  bool shown_over_ = false;
};

}  // namespace botarena::server
