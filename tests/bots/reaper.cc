// A Mean Max bot on the SDK, written as a class: it heads for the first wreck.
#include "sdk/cpp/run_bot.h"

namespace meanmax = botarena::v1::meanmax;

class Reaper {
 public:
  explicit Reaper(const meanmax::Start& start) : seat_(start.seat()) {}

  meanmax::Move Play(const meanmax::Frame& frame) const {
    const meanmax::Vehicle& self = frame.vehicles(seat_);
    meanmax::Move move;
    meanmax::Order& order = *move.mutable_reaper();
    order.set_action(meanmax::DRIVE);
    order.set_x(frame.wrecks(0).x() - self.vx());
    order.set_y(frame.wrecks(0).y() - self.vy());
    order.set_throttle(200);
    return move;
  }

 private:
  int seat_;
};

int main(int argc, char** argv) {
  return botarena::RunBot<meanmax::Start, Reaper>(argc, argv);
}
