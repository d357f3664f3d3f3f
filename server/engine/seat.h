// One seat of one match on the server, whoever takes it.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "botarena/work/work.pb.h"
#include "sdk/match/referee.h"
#include "server/scheduling/house.h"
#include "server/store/uploads_in_play.h"

namespace botarena::server {

class LiveMatch;
struct Session;

// Carries the referee's messages to one bot, and its answers back. It is made
// when its table is, and plays one match. Only entrant() and timing() may be
// used off the engine's thread.
class Seat {
 public:
  explicit Seat(Entrant entrant) : entrant_(std::move(entrant)) {}
  virtual ~Seat() = default;

  const Entrant& entrant() const { return entrant_; }
  virtual SeatTiming timing() const = 0;
  // Null unless its bot is connected.
  virtual Session* session() const { return nullptr; }
  // What a worker needs to run its bot. Null if it needs no worker.
  virtual const Tools* tools() const { return nullptr; }

  // Takes its place, before any of the calls below.
  void SitAt(LiveMatch& match, int index) {
    match_ = &match;
    index_ = index;
  }
  LiveMatch& match() const { return *match_; }
  // The `seat_id` of its messages.
  uint32_t id() const;

  virtual void OnBegin(Instant /*now*/) {}
  // Sends its bot the start or the frame, if the referee has one due.
  virtual void SendDue(Instant now) = 0;
  // Ignored unless the match's worker runs its bot.
  virtual void OnWorkerAnswer(const work::Report::Answer& /*answer*/) {}
  // Until when it waits for its bot. It may be kNever.
  virtual Instant deadline() const;
  // Takes the seat out if its bot is gone, or if the match `is_idle`.
  virtual void OnTick(Instant now, bool is_idle);
  // The match is over, and its result is still to be stored.
  virtual void OnEnd() {}
  virtual void OnResult(const v1::Match& /*result*/, Instant /*now*/) {}

 protected:
  Referee& referee() const;
  int index() const { return index_; }
  // Each fills in a message that is due, and starts the seat's clock.
  void TakeStart(Instant now, v1::Start& start) const;
  void TakeFrame(Instant now, v1::Frame& frame) const;

 private:
  const Entrant entrant_;
  LiveMatch* match_ = nullptr;
  int index_ = 0;
};

// The three kinds. See connected_seat.cc, builtin_seat.cc and uploaded_seat.cc.
std::shared_ptr<Seat> SeatFor(const std::shared_ptr<Session>& session);
std::shared_ptr<Seat> SeatFor(const HouseBot& bot);
std::shared_ptr<Seat> SeatFor(const UploadedBot& bot);

// Gives the house the places that `seats` leaves empty, if the ladder's game
// has a bot for them.
void FillSeats(const House& house, const Ladder& ladder,
               std::vector<std::shared_ptr<Seat>>& seats);

}  // namespace botarena::server
