#include "sdk/games/players.h"

#include "sdk/games/meanmax/players/scripts.h"
#include "sdk/games/meanmax/players/search_bot.h"
#include "sdk/games/support/random.h"

namespace botarena::meanmax {
namespace {

template <Script script>
Move Follow(const Start& start, const Frame& frame) {
  const World world(start, frame);
  return MoveOf(script(world, std::clamp(start.seat(), 0, kSeats - 1)),
                world.league());
}

class RandomBot {
 public:
  RandomBot(const Start& own, const v1::Start& start)
      : league_(own.league()), random_(start.random_seed()) {}

  Move Play(const Frame& /*frame*/) {
    constexpr std::array kActions = {WAIT, SKILL, DRIVE, DRIVE, DRIVE, DRIVE};
    constexpr int kReach = kArenaRadius;
    Commands commands;
    for (Command& command : commands) {
      command = {random_.Pick(kActions), random_.Between(-kReach, kReach),
                 random_.Between(-kReach, kReach),
                 random_.Between(0, kMaxThrottle)};
    }
    return MoveOf(commands, league_);
  }

 private:
  int league_;
  Random random_;
};

}  // namespace

const Players& ThePlayers() {
  static const Players kPlayers = {
      .bots = {{"solver", "searches five turns ahead with the referee's rules",
                BotsOf<Start, SearchBot>()},
               {"steady", "steers to the nearest wreck, allowing for its speed",
                BotsOf(Follow<PlaySteadily>)},
               {"greedy", "drives at the nearest wreck at full throttle",
                BotsOf(Follow<PlayGreedily>)},
               {"random", "any legal orders", BotsOf<Start, RandomBot>()}},
  };
  return kPlayers;
}

}  // namespace botarena::meanmax
