#include "sdk/games/meanmax/players/expert_bot.h"

#include <algorithm>

namespace botarena::meanmax {

ExpertBot::ExpertBot(const Start& own, const v1::Start& start,
                     const ExpertSettings& settings)
    : start_(own),
      seat_(std::clamp(own.seat(), 0, kSeats - 1)),
      settings_(settings) {
  for (int seat = 0; seat < kSeats; ++seat) {
    PlanSettings plan = settings.own;
    if (seat != seat_) plan.depth = settings.rival_depth;
    planners_.emplace_back(seat, plan, start.random_seed() + seat);
  }
}

Move ExpertBot::Play(const Frame& frame) {
  const World world(start_, frame);
  for (Planner& planner : planners_) planner.Advance();
  for (int other = 1; other < kSeats; ++other)
    Improve((seat_ + other) % kSeats, world, settings_.rival_share);
  Improve(seat_, world, 1 - (kSeats - 1) * settings_.rival_share);
  return MoveOf(planners_[seat_].CommandsFor(world, 0), world.league());
}

void ExpertBot::Improve(int seat, const World& world, double share) {
  const int work = static_cast<int>(share * settings_.work);
  if (work == 0) return;
  planners_[seat].Improve(world, work, [&](const World& later, int turn) {
    std::array<Commands, kSeats> commands;
    for (int other = 0; other < kSeats; ++other) {
      if (other != seat)
        commands[other] = planners_[other].CommandsFor(later, turn);
    }
    return commands;
  });
}

}  // namespace botarena::meanmax
