// One running match on the server: its referee, its seats, its worker and its
// spectators.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "sdk/match/referee.h"
#include "server/engine/engine_clock.h"
#include "server/engine/table.h"
#include "server/ranking/scorekeeper.h"
#include "server/spectate/broadcast.h"

namespace botarena::server {

// A match without a clock ends when nobody has answered for this long.
inline constexpr Duration kIdleLimit = std::chrono::hours(1);

// Used on the engine's thread only. After each event, call SendDue.
class LiveMatch {
 public:
  // Seat ids count up from `first_seat_id`. `run_aside` is as Waiting::run, and
  // must follow each `then` with SendDue.
  LiveMatch(MatchPlan plan, Table table, uint32_t first_seat_id,
            std::shared_ptr<Channel> channel, EngineClock& clock,
            Waiting::Runner run_aside);

  // `allowance` is for each upload.
  void Begin(const work::Allowance& allowance, Instant now);
  // A built-in bot has moved or got ready, or its host has failed.
  void OnThought(int seat, const absl::StatusOr<std::optional<v1::Move>>& move);
  void OnWorkerAnswers(const work::Report::Answers& answers, Instant now);
  void OnWorkerFault(const work::Report& report);
  // While this is false, OnTick and SendDue would do nothing.
  bool NeedsTick(Instant now) const {
    return now >= first_deadline_ || channel_->has_newcomer();
  }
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
  const Referee& referee() const { return referee_; }

  // The rest is for its seats.
  void NoteAnswer(Instant now) { last_answer_ = now; }
  void RunAside(Waiting::Task work, Waiting::Task then) {
    run_aside_(std::move(work), std::move(then));
  }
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
  // The earliest of the seats' deadlines and the idle limit, as of SendDue.
  Instant first_deadline_;
  EngineClock& clock_;
  const Waiting::Runner run_aside_;
  Referee referee_;
  work::Order::Match opening_order_;
  work::Order::Turn next_turn_;
  std::optional<JobFailure> failure_;
  Instant last_answer_;
  // What spectators were last shown.
  int shown_positions_ = 0;
  bool shown_over_ = false;
};

}  // namespace botarena::server
