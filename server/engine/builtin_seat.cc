// The seat of one of the house's bots, which thinks on a pool.
#include "server/engine/live_match.h"

namespace botarena::server {
namespace {

class BuiltinSeat final : public Seat {
 public:
  explicit BuiltinSeat(const HouseBot& bot)
      : Seat(bot.entrant), make_(bot.bot->make) {}

  // Only this host can make it late.
  SeatTiming timing() const override { return {.exempt = true}; }

  void OnBegin(Instant /*now*/) override { bot_ = make_(); }

  void SendDue(Instant now) override {
    const Referee::Due due = referee().DueTo(index());
    if (due == Referee::Due::kStart) {
      v1::Start start;
      TakeStart(now, start);
      Think([start](Bot& bot) { return bot.Begin(start); });
    } else if (due == Referee::Due::kFrame) {
      v1::Frame frame;
      TakeFrame(now, frame);
      Think([frame](Bot& bot) {
        v1::Move move = bot.Play(frame);
        move.set_frame(frame.number());
        return move;
      });
    }
  }

  void OnTick(Instant /*now*/, bool /*is_idle*/) override {}

  // Ending a program waits for its process.
  void OnEnd() override {
    if (bot_ != nullptr) match().RunAside([bot = std::move(bot_)] {}, nullptr);
  }

 private:
  // `thought` gives a move, or nothing once the bot is ready.
  void Think(auto thought) {
    const auto move =
        std::make_shared<absl::StatusOr<std::optional<v1::Move>>>();
    match().RunAside(
        [bot = bot_, move, thought = std::move(thought)] {
          *move = thought(*bot);
          if (!bot->host_fault().ok()) *move = bot->host_fault();
        },
        [this, move] { match().OnThought(index(), *move); });
  }

  const BotFactory& make_;
  std::shared_ptr<Bot> bot_;
};

}  // namespace

std::shared_ptr<Seat> SeatFor(const HouseBot& bot) {
  return std::make_shared<BuiltinSeat>(bot);
}

}  // namespace botarena::server
