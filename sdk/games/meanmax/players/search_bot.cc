#include "sdk/games/meanmax/players/search_bot.h"

#include <algorithm>

namespace botarena::meanmax {

SearchBot::SearchBot(const Start& own, const v1::Start& start)
    : start_(own),
      seat_(std::clamp(own.seat(), 0, kSeats - 1)),
      planner_(seat_, {}, start.random_seed()),
      opponents_(seat_) {}

Move SearchBot::Play(const Frame& frame) {
  // About 5 ms.
  constexpr int kWork = 55'000;
  const World world(start_, frame);
  if (before_) opponents_.Observe(*before_, played_, world);
  planner_.Advance();
  planner_.Improve(world, kWork, [this](const World& later, int /*turn*/) {
    return opponents_.Predict(later);
  });
  before_ = world;
  played_ = planner_.CommandsFor(world, 0);
  return MoveOf(played_, world.league());
}

}  // namespace botarena::meanmax
