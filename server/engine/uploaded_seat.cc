// The seat of an upload, which the match's worker runs and times.
#include <algorithm>

#include "server/engine/live_match.h"

namespace botarena::server {
namespace {

// The worker reports how long each answer took, so each is timed from here.
constexpr Instant kTurnBegins;

class UploadedSeat final : public Seat {
 public:
  explicit UploadedSeat(const UploadedBot& bot)
      : Seat(bot.entrant), recipe_(bot.recipe), tools_(bot.tools) {}

  SeatTiming timing() const override {
    return {.has_handshake = recipe_->protocol() == kJsonProtocol,
            .timed_by_runner = true};
  }
  const Tools* tools() const override { return &tools_; }

  void OnBegin(Instant /*now*/) override {
    is_running_ = !referee().IsOut(index());
    if (!is_running_) return;
    work::Order::Match::Seat& seat = *match().opening_order().add_seats();
    seat.set_seat_id(id());
    seat.set_submission_id(entrant().version);
    *seat.mutable_recipe() = *recipe_;
  }

  void SendDue(Instant /*now*/) override {
    work::Order::Turn& turn = match().next_turn();
    const Referee::Due due = referee().DueTo(index());
    if (due == Referee::Due::kStart) TakeStart(kTurnBegins, *turn.add_starts());
    if (due == Referee::Due::kFrame) TakeFrame(kTurnBegins, *turn.add_frames());
    if (referee().IsOut(index()) && std::exchange(is_running_, false))
      turn.add_dismissed(id());
  }

  void OnWorkerAnswer(const work::Report::Answer& answer) override {
    const Instant answered =
        kTurnBegins +
        std::clamp(Duration(answer.think_us()), Duration(0), kIdleLimit);
    if (answer.has_move()) {
      referee().OnMove(index(), answer.move(), answered);
    } else {
      referee().OnReady(index(), answered);
    }
  }

 private:
  const std::shared_ptr<const work::Recipe> recipe_;
  const Tools tools_;
  // Whether the worker has its program, as far as it has been told.
  bool is_running_ = false;
};

}  // namespace

std::shared_ptr<Seat> SeatFor(const UploadedBot& bot) {
  return std::make_shared<UploadedSeat>(bot);
}

}  // namespace botarena::server
