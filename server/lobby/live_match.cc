#include "server/lobby/live_match.h"

#include <algorithm>
#include <utility>

#include "sdk/games/support/text.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

// An upload's core keeps its time, so each of its answers is timed from here.
constexpr Instant kTurnBegins;

// Practice that names its seed repeats, down to the bots' random choices.
uint32_t RandomSeed(const Table& table, const Level& level, size_t seat) {
  const bool repeats = table.host && !table.host->ticket.ranked &&
                       table.host->ticket.setup.has_seed();
  if (!repeats) return static_cast<uint32_t>(SecretSeed());
  // Far apart, so that no seat has a neighbouring match's seed.
  constexpr uint32_t kSeatStride = 0x9E3779B9;
  return static_cast<uint32_t>(level.setup->seed() + seat * kSeatStride);
}

std::vector<Seating> SeatingsOf(const Table& table, const Level& level) {
  std::vector<Seating> seatings;
  for (const Chair& chair : table.chairs) {
    // A built-in bot's budget is in work: only this host can make it late.
    SeatTiming timing = {.exempt = true};
    if (chair.session != nullptr) {
      timing = {kNetworkAllowance, chair.session->ticket.has_handshake};
    } else if (chair.recipe != nullptr) {
      timing = {.has_handshake = chair.recipe->protocol() == "json",
                .timed_by_runner = true};
    }
    seatings.push_back({chair.entrant.bot, chair.entrant.version, timing,
                        RandomSeed(table, level, seatings.size())});
  }
  return seatings;
}

work::Order OrderToBegin(const Table& table, uint32_t first_seat_id,
                         const work::Allowance& allowance) {
  work::Order order;
  work::Order::Match& match = *order.mutable_match();
  match.set_game(table.ladder->game->facts().name);
  *match.mutable_allowance() = allowance;
  for (uint32_t seat = 0; seat < table.chairs.size(); ++seat) {
    const Chair& chair = table.chairs[seat];
    if (chair.recipe == nullptr || chair.forfeits) continue;
    work::Order::Match::Seat& upload = *match.add_seats();
    upload.set_seat_id(first_seat_id + seat);
    upload.set_submission_id(chair.entrant.version);
    *upload.mutable_recipe() = *chair.recipe;
  }
  return order;
}

}  // namespace

LiveMatch::LiveMatch(MatchPlan plan, Table table, uint32_t first_seat_id,
                     std::shared_ptr<Channel> channel, Delegate delegate)
    : plan_(std::move(plan)),
      table_(std::move(table)),
      first_seat_id_(first_seat_id),
      channel_(std::move(channel)),
      delegate_(std::move(delegate)),
      referee_(plan_.level, table_.clock(), SeatingsOf(table_, plan_.level)) {
  for (const Chair& chair : table_.chairs) {
    seats_.push_back(
        {.builtin = chair.builtin ? chair.builtin->make() : nullptr});
  }
}

void LiveMatch::Begin(const work::Allowance& allowance, Instant now) {
  last_answer_ = now;
  if (const std::shared_ptr<Core>& core = table_.core) {
    if (core->lost) return Void({*core->lost}, now);
    core->send(OrderToBegin(table_, first_seat_id_, allowance));
  }
  for (int seat = 0; seat < referee_.seats(); ++seat) {
    if (!table_.chairs[seat].forfeits) continue;
    referee_.Remove(seat, {v1::OUTCOME_CRASHED,
                           "it forfeits, as it kept making matches void"});
  }
  // A stream may have gone while the level was being made.
  for (const Session* session : table_.Sessions()) {
    if (session->has_left) {
      OnLeave(*session, now);
    } else if (session->stream == nullptr) {
      OnDrop(*session, now);
    }
  }
  SendDue(now);
}

void LiveMatch::OnReady(int seat, Instant now) {
  referee_.OnReady(seat, now);
  SendDue(now);
}

v1::MoveFate LiveMatch::OnMove(int seat, const v1::Move& move, Instant now) {
  last_answer_ = now;
  const v1::MoveFate fate = referee_.OnMove(seat, move, now);
  SendDue(now);
  return fate;
}

void LiveMatch::OnAnswers(const work::Report::Answers& answers, Instant now) {
  last_answer_ = now;
  for (const work::Report::Answer& answer : answers.answers()) {
    const uint32_t index = answer.seat_id() - first_seat_id_;
    if (index >= seats_.size() || !table_.chairs[index].recipe) continue;
    const int seat = static_cast<int>(index);
    const Instant answered =
        kTurnBegins +
        std::clamp(Duration(answer.think_us()), Duration(0), kIdleLimit);
    if (answer.has_move()) {
      referee_.OnMove(seat, answer.move(), answered);
    } else {
      referee_.OnReady(seat, answered);
    }
  }
  for (int seat = 0; seat < referee_.seats(); ++seat) {
    if (table_.chairs[seat].recipe && referee_.OwesMove(seat)) {
      return Void({"its worker left a frame unanswered"}, now);
    }
  }
  SendDue(now);
}

void LiveMatch::OnTick(Instant now) {
  for (int seat = 0; seat < referee_.seats(); ++seat) RemoveIfGone(seat, now);
  if (now > referee_.deadline()) referee_.OnTime(now);
  SendDue(now);
}

void LiveMatch::OnDrop(const Session& session, Instant now) {
  for (int i = 0; i < referee_.seats(); ++i) {
    Seat& seat = seats_[i];
    if (table_.chairs[i].session.get() != &session || seat.paused_until)
      continue;
    if (!has_clock()) {
      seat.paused_until = kNever;
    } else if (referee_.seats() == 1 && now <= referee_.deadline() &&
               !std::exchange(seat.has_paused, true)) {
      seat.paused_until = now + kResumeWait;
    }
    if (seat.paused_until) referee_.Recall(i);
  }
}

void LiveMatch::OnResume(const Session& session, Instant now) {
  for (int seat = 0; seat < referee_.seats(); ++seat) {
    if (table_.chairs[seat].session.get() != &session) continue;
    seats_[seat].paused_until.reset();
    if (referee_.DueTo(seat) != Referee::Due::kStart) {
      v1::Start start;
      referee_.WriteStart(seat, start);
      SendStart(seat, std::move(start));
    }
    if (referee_.OwesMove(seat)) {
      referee_.WriteFrame(seat, now, seats_[seat].frame);
      OutboxOf(seat)->Add(seats_[seat].frame);
    }
  }
  SendDue(now);
}

void LiveMatch::OnLeave(const Session& session, Instant now) {
  for (int seat = 0; seat < referee_.seats(); ++seat) {
    if (table_.chairs[seat].session.get() != &session) continue;
    referee_.Remove(seat, {v1::OUTCOME_DISCONNECTED, "the bot left"});
  }
  SendDue(now);
}

void LiveMatch::Void(Mishap mishap, Instant now) {
  if (referee_.over()) return;
  referee_.Void(mishap.cause);
  mishap_ = std::move(mishap);
  SendDue(now);
}

void LiveMatch::OnFault(const work::Report& report, Instant now) {
  Mishap mishap = {"its worker failed: " + Printable(report.fault())};
  const uint32_t index = report.suspect_seat_id() - first_seat_id_;
  if (report.has_suspect_seat_id() && index < seats_.size()) {
    const Entrant& suspect = table_.chairs[index].entrant;
    absl::StrAppend(&mishap.cause, ", while ", suspect.bot, " was running");
    mishap.suspect_id = suspect.version_id;
    mishap.is_strike = table_.core->is_sound;
  }
  Void(std::move(mishap), now);
}

Outbox* LiveMatch::OutboxOf(int seat) const {
  const Session* session = table_.chairs[seat].session.get();
  return session && session->stream ? &session->stream->outbox : nullptr;
}

void LiveMatch::SendStart(int seat, v1::Start start) {
  start.set_seat_id(SeatId(seat));
  start.set_match_id(plan_.id);
  if (const std::shared_ptr<Bot>& bot = seats_[seat].builtin) {
    delegate_(seat,
              [bot, start = std::move(start)] { return bot->Begin(start); });
  } else if (Outbox* outbox = OutboxOf(seat)) {
    outbox->Add(start);
  }
}

// A dropped seat's frame goes nowhere, but its clock runs.
void LiveMatch::SendFrame(int seat, Instant now) {
  v1::Frame& frame = seats_[seat].frame;
  frame.set_seat_id(SeatId(seat));
  referee_.SendFrame(seat, now, frame);
  if (const std::shared_ptr<Bot>& bot = seats_[seat].builtin) {
    delegate_(seat, [bot, frame] {
      v1::Move move = bot->Play(frame);
      move.set_frame(frame.number());
      return move;
    });
  } else if (Outbox* outbox = OutboxOf(seat)) {
    outbox->Add(frame);
  }
}

void LiveMatch::SendDue(Instant now) {
  if (table_.core != nullptr) SendTurnIfDue();
  for (int seat = 0; seat < referee_.seats(); ++seat) {
    const Referee::Due due = referee_.DueTo(seat);
    if (due == Referee::Due::kNothing || seats_[seat].paused_until) continue;
    if (due == Referee::Due::kStart) {
      v1::Start start;
      referee_.SendStart(seat, now, start);
      SendStart(seat, std::move(start));
    } else {
      SendFrame(seat, now);
    }
  }
  if (channel_->watched()) Show();
}

void LiveMatch::SendTurnIfDue() {
  work::Order order;
  for (int seat = 0; seat < referee_.seats(); ++seat) {
    const Referee::Due due = referee_.DueTo(seat);
    if (!table_.chairs[seat].recipe || due == Referee::Due::kNothing) continue;
    if (due == Referee::Due::kStart) {
      v1::Start& start = *order.mutable_turn()->add_starts();
      start.set_seat_id(SeatId(seat));
      start.set_match_id(plan_.id);
      referee_.SendStart(seat, kTurnBegins, start);
    } else {
      v1::Frame& frame = *order.mutable_turn()->add_frames();
      frame.set_seat_id(SeatId(seat));
      referee_.SendFrame(seat, kTurnBegins, frame);
    }
  }
  if (!order.has_turn()) return;
  for (int seat = 0; seat < referee_.seats(); ++seat) {
    if (table_.chairs[seat].recipe && referee_.IsOut(seat) &&
        !std::exchange(seats_[seat].dismissed, true)) {
      order.mutable_turn()->add_dismissed(SeatId(seat));
    }
  }
  table_.core->send(std::move(order));
}

void LiveMatch::Show() {
  // The last view shows the whole level, which others have yet to play.
  if (referee_.over() && plan_.shares_level()) return;
  const int frames = referee_.state().frames();
  const bool is_new = frames != shown_frames_ || referee_.over() != shown_over_;
  if (is_new || channel_->has_newcomer()) {
    shown_frames_ = frames;
    shown_over_ = referee_.over();
    channel_->Publish(referee_.View(), is_new);
  }
}

void LiveMatch::RemoveIfGone(int seat, Instant now) {
  if (seats_[seat].builtin != nullptr || referee_.IsOut(seat)) return;
  const bool idle = !has_clock() && now - last_answer_ > kIdleLimit;
  if (OutboxOf(seat) != nullptr || table_.chairs[seat].recipe) {
    if (!idle) return;
    referee_.Remove(seat,
                    {v1::OUTCOME_TIMEOUT, "the match was idle for an hour"});
  } else if (idle || now > seats_[seat].paused_until.value_or(
                               referee_.deadline(seat))) {
    referee_.Remove(seat,
                    {v1::OUTCOME_DISCONNECTED,
                     "the bot's stream dropped and did not resume in time"});
  }
}

}  // namespace botarena::server
