#include "server/engine/connected_seat.h"

#include "server/engine/live_match.h"
#include "server/engine/sessions.h"

namespace botarena::server {

void ConnectedSeat::OnBegin(Instant now) {
  session_->seats[id()] = this;
  // The stream may have gone while the level was being made.
  if (session_->has_left) {
    OnLeave(now);
  } else if (session_->stream == nullptr) {
    OnDrop(now);
  }
}

void ConnectedSeat::SendDue(Instant now) {
  if (paused_until_) return;
  const Referee::Due due = referee().DueTo(index());
  if (due == Referee::Due::kFrame) {
    TakeFrame(now, session_->frame);
    Send(session_->frame);
  } else if (due == Referee::Due::kStart) {
    v1::Start start;
    TakeStart(now, start);
    Send(start);
  }
}

Instant ConnectedSeat::deadline() const {
  return paused_until_.value_or(Seat::deadline());
}

void ConnectedSeat::OnTick(Instant now, bool is_idle) {
  if (session_->stream != nullptr) return Seat::OnTick(now, is_idle);
  if (is_idle || now > deadline()) {
    referee().Remove(index(),
                     {v1::OUTCOME_DISCONNECTED,
                      "the bot's stream dropped and did not resume in time"});
  }
}

void ConnectedSeat::OnResult(const v1::Match& result, Instant now) {
  v1::Result own;
  own.set_seat_id(id());
  own.set_seat(index());
  *own.mutable_match() = result;
  // Its owner may see the line that it printed by mistake.
  if (result.seats(index()).outcome() == v1::OUTCOME_ILLEGAL_MOVE) {
    own.mutable_match()->mutable_seats(index())->set_reason(
        referee().end(index())->reason);
  }
  Sessions::GiveResult(*session_, std::move(own), now);
}

v1::MoveFate ConnectedSeat::OnMove(const v1::Move& move, Instant now) {
  match().NoteAnswer(now);
  return referee().OnMove(index(), move, now);
}

void ConnectedSeat::OnDrop(Instant now) {
  if (paused_until_) return;
  if (!match().has_clock()) {
    paused_until_ = kNever;
  } else if (referee().seats() == 1 && now <= referee().deadline(index()) &&
             !std::exchange(has_paused_, true)) {
    paused_until_ = now + kResumeWait;
  }
  if (paused_until_) referee().Recall(index());
}

void ConnectedSeat::OnResume(Instant now) {
  paused_until_.reset();
  if (referee().DueTo(index()) != Referee::Due::kStart) {
    v1::Start start;
    start.set_seat_id(id());
    start.set_match_id(match().plan().id);
    referee().WriteStart(index(), start);
    Send(start);
  }
  if (referee().OwesMove(index())) {
    v1::Frame frame;
    frame.set_seat_id(id());
    referee().WriteFrame(index(), now, frame);
    Send(frame);
  }
}

void ConnectedSeat::OnLeave(Instant /*now*/) {
  referee().Remove(index(), {v1::OUTCOME_DISCONNECTED, "the bot left"});
}

std::shared_ptr<Seat> SeatFor(const std::shared_ptr<Session>& session) {
  return std::make_shared<ConnectedSeat>(session);
}

}  // namespace botarena::server
