#include "sdk/games/players.h"

#include "sdk/base/random.h"
#include "sdk/games/meanmax/players/expert_bot.h"
#include "sdk/games/meanmax/players/scripts.h"
#include "sdk/games/meanmax/players/search_bot.h"

namespace botarena::meanmax {
namespace {

template <Script script>
Move Follow(const Start& start, const Frame& frame) {
  const World world(start, frame);
  return MoveOf(script(world, std::clamp(start.seat(), 0, kSeats - 1)),
                world.league());
}

Move PlayRandomly(const Start& start, const Frame& /*frame*/, Random& random) {
  constexpr std::array kActions = {WAIT, SKILL, DRIVE, DRIVE, DRIVE, DRIVE};
  constexpr int kReach = kArenaRadius;
  Commands commands;
  for (Command& command : commands) {
    command = {random.Pick(kActions), random.Between(-kReach, kReach),
               random.Between(-kReach, kReach),
               random.Between(0, kMaxThrottle)};
  }
  return MoveOf(commands, start.league());
}

}  // namespace

const Players& ThePlayers() {
  static const Players kPlayers = {
      .bots = {{"solver", "searches five turns ahead with the referee's rules",
                BotsOf<Start, SearchBot>()},
               {"expert",
                "also searches for its rivals, in the contest's 50 ms",
                BotsOf<Start, ExpertBot>(), /*is_baseline=*/false},
               {"steady", "steers to the nearest wreck, allowing for its speed",
                BotsOf(Follow<PlaySteadily>)},
               {"greedy", "drives at the nearest wreck at full throttle",
                BotsOf(Follow<PlayGreedily>)},
               {"random", "any legal orders", RandomBotsOf(PlayRandomly)}},
  };
  return kPlayers;
}

}  // namespace botarena::meanmax
