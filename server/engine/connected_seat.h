// The seat of a bot that plays through a stream.
#pragma once

#include <memory>
#include <optional>

#include "server/engine/seat.h"
#include "server/engine/session.h"

namespace botarena::server {

// A connected seat has this much more for each answer.
inline constexpr Duration kNetworkAllowance = std::chrono::milliseconds(100);
// A one-seat match waits this long for a dropped stream, once, off the clock.
inline constexpr Duration kResumeWait = std::chrono::seconds(30);

// While its match is played, its session lists it.
class ConnectedSeat final : public Seat {
 public:
  explicit ConnectedSeat(std::shared_ptr<Session> session)
      : Seat(session->admitted.entrant), session_(std::move(session)) {}

  SeatTiming timing() const override {
    return {kNetworkAllowance, session_->admitted.has_handshake};
  }
  Session* session() const override { return session_.get(); }

  void OnBegin(Instant now) override;
  void SendDue(Instant now) override;
  Instant deadline() const override;
  void OnTick(Instant now, bool is_idle) override;
  void OnEnd() override { session_->seats.erase(id()); }
  void OnResult(const v1::Match& result, Instant now) override;

  // What its stream brings. Follow each with RunningMatches::Continue.
  void OnReady(Instant now) { referee().OnReady(index(), now); }
  v1::MoveFate OnMove(const v1::Move& move, Instant now);
  void OnDrop(Instant now);
  void OnResume(Instant now);
  void OnLeave(Instant now);

 private:
  // A dropped seat's message goes nowhere.
  void Send(const auto& message) const {
    if (session_->stream != nullptr) session_->stream->outbox.Add(message);
  }

  const std::shared_ptr<Session> session_;
  // While set, it is sent nothing and its clock stands.
  std::optional<Instant> paused_until_;
  bool has_paused_ = false;
};

}  // namespace botarena::server
