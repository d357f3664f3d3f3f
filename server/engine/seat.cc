#include "server/engine/seat.h"

#include "server/engine/live_match.h"

namespace botarena::server {

uint32_t Seat::id() const { return match_->first_seat_id() + index_; }

Instant Seat::deadline() const { return referee().deadline(index_); }

void Seat::OnTick(Instant /*now*/, bool is_idle) {
  if (!is_idle) return;
  referee().Remove(index_,
                   {v1::OUTCOME_TIMEOUT, "the match was idle for an hour"});
}

Referee& Seat::referee() const { return match_->referee(); }

void Seat::TakeStart(Instant now, v1::Start& start) const {
  start.set_seat_id(id());
  start.set_match_id(match_->plan().id);
  referee().SendStart(index_, now, start);
}

void Seat::TakeFrame(Instant now, v1::Frame& frame) const {
  frame.set_seat_id(id());
  referee().SendFrame(index_, now, frame);
}

void FillSeats(const House& house, const Ladder& ladder,
               std::vector<std::shared_ptr<Seat>>& seats) {
  while (ladder.HasFiller() && std::ssize(seats) < ladder.seats())
    seats.push_back(SeatFor(house.FillerFor(ladder)));
}

}  // namespace botarena::server
