// Hops forward whenever it could then live through the next few frames.
//
// To do better: choose the hops that cross soonest, and earn the bonuses for
// touching corners or keeping to the middle.
#include <algorithm>

#include "sdk/cpp/run_bot.h"
#include "sdk/games/frogger/rules.h"

using namespace botarena::frogger;

constexpr int kFramesAhead = 20;

// Simulates with the referee's own rules.
bool Survives(const Run& run, int frames) {
  if (frames == 0 || run.over()) return run.alive();
  return std::ranges::any_of(
      kHops, [&](Hop hop) { return Survives(run.After(hop), frames - 1); });
}

Move Play(const Start& start, const Frame& frame) {
  const Run run(start, frame);
  for (Hop hop : {run.frog().forward(), STAY, LEFT, RIGHT, UP, DOWN}) {
    if (Survives(run.After(hop), kFramesAhead)) return MoveOf(hop);
  }
  return MoveOf(STAY);
}

int main(int argc, char** argv) { return botarena::RunBot(argc, argv, Play); }
