// Looks ahead for a dead end, which is enough for small teams only.
//
// To do better: find what the dead ends have in common, and never make one.
// The ladder has teams of many sizes; `arena match` and `arena compare` play
// those with `--set sizes=seeded`.
#include <algorithm>

#include "sdk/cpp/run_bot.h"
#include "sdk/games/leapfrog/rules.h"

using namespace botarena::leapfrog;

constexpr int kMovesAhead = 16;

// Whether there are `count` more moves, or the teams change sides before that.
bool CanGoOn(const River& river, int count) {
  if (count == 0 || river.solved()) return true;
  return std::ranges::any_of(river.LegalMoves(), [&](int stone) {
    return CanGoOn(river.After(stone), count - 1);
  });
}

Move Play(const Start& /*start*/, const Frame& frame) {
  const River river(frame);
  return MoveOf(std::ranges::max(river.LegalMoves(), {}, [&](int stone) {
    return CanGoOn(river.After(stone), kMovesAhead);
  }));
}

int main(int argc, char** argv) { return botarena::RunBot(argc, argv, Play); }
