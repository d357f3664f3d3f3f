// One running match on the server: its referee, its seats, its worker and its
// spectators.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "sdk/match/referee.h"
#include "server/engine/table.h"
#include "server/ranking/scorekeeper.h"
#include "server/spectate/broadcast.h"

namespace botarena::server {

// A match without a clock ends when nobody has answered for this long.
inline constexpr Duration kIdleLimit = std::chrono::hours(1);

// Used on the engine's thread only. After each event, call SendDue.
class LiveMatch {
 public:
  // A bot's thinking. It gives a move, or nothing once the bot is ready.
  using Thought = std::function<std::optional<v1::Move>()>;
  // Runs a seat's thought on another thread, and hands its result to OnThought.
  using Thinker = std::function<void(int seat, Thought)>;

  // Seat ids count up from `first_seat_id`.
  LiveMatch(MatchPlan plan, Table table, uint32_t first_seat_id,
            std::shared_ptr<Channel> channel, Thinker thinker);

  // `allowance` is for each upload.
  void Begin(const work::Allowance& allowance, Instant now);
  void OnThought(int seat, const std::optional<v1::Move>& move, Instant now);
  void OnWorkerAnswers(const work::Report::Answers& answers, Instant now);
  void OnWorkerFault(const work::Report& report);
  void OnTick(Instant now);
  void Void(JobFailure failure);

  // Sends the seats and the spectators whatever is due to them.
  void SendDue(Instant now);

  // Set if the match has been made void.
  const std::optional<JobFailure>& failure() const { return failure_; }
  bool has_clock() const { return !IsOff(table_.clock()); }
  const MatchPlan& plan() const { return plan_; }
  const Table& table() const { return table_; }
  uint32_t first_seat_id() const { return first_seat_id_; }
  Referee& referee() { return referee_; }

  // The rest is for its seats.
  void NoteAnswer(Instant now) { last_answer_ = now; }
  void Think(int seat, Thought thought) { thinker_(seat, std::move(thought)); }
  // The uploads share one order to begin, and one for each turn.
  work::Order::Match& opening_order() { return opening_order_; }
  work::Order::Turn& next_turn() { return next_turn_; }

 private:
  // Null if no seat of this match has that id.
  Seat* FindSeat(uint32_t seat_id) const;
  void ShowSpectators();

  const MatchPlan plan_;
  const Table table_;
  const uint32_t first_seat_id_;
  const std::shared_ptr<Channel> channel_;
  const Thinker thinker_;
  Referee referee_;
  work::Order::Match opening_order_;
  work::Order::Turn next_turn_;
  std::optional<JobFailure> failure_;
  Instant last_answer_;
  // What spectators were last shown.
  int shown_positions_ = -1;
  bool shown_over_ = false;
};

}  // namespace botarena::server
