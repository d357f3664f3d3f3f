// The seat of one of the house's bots, which thinks on a pool.
#include "server/engine/live_match.h"

namespace botarena::server {
namespace {

class BuiltinSeat final : public Seat {
 public:
  explicit BuiltinSeat(const HouseBot& bot)
      : Seat(bot.entrant), make_(bot.bot->make) {}

  // Its budget is in work, so only this host can make it late.
  SeatTiming timing() const override { return {.exempt = true}; }

  void OnBegin(Instant /*now*/) override { bot_ = make_(); }

  void SendDue(Instant now) override {
    const Referee::Due due = referee().DueTo(index());
    if (due == Referee::Due::kStart) {
      v1::Start start;
      TakeStart(now, start);
      match().Think(index(), [bot = bot_, start] { return bot->Begin(start); });
    } else if (due == Referee::Due::kFrame) {
      v1::Frame frame;
      TakeFrame(now, frame);
      match().Think(index(), [bot = bot_, frame] {
        v1::Move move = bot->Play(frame);
        move.set_frame(frame.number());
        return move;
      });
    }
  }

  void OnTick(Instant /*now*/, bool /*is_idle*/) override {}

 private:
  const BotFactory& make_;
  std::shared_ptr<Bot> bot_;
};

}  // namespace

std::shared_ptr<Seat> SeatFor(const HouseBot& bot) {
  return std::make_shared<BuiltinSeat>(bot);
}

}  // namespace botarena::server
