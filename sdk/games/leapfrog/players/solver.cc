#include "sdk/games/leapfrog/players/solver.h"

#include <algorithm>
#include <string_view>

namespace botarena::leapfrog {
namespace {

// Two team-mates side by side, with the empty stone behind them, can neither
// move nor be jumped. That is fatal if an opponent has yet to pass them.
bool IsJammed(const River& river) {
  const std::string_view stones = river.stones();
  const size_t gap = std::min(stones.find(kEmpty), stones.size());
  const std::string_view before = stones.substr(0, gap);
  const std::string_view after = stones.substr(gap);
  return before.find("<<", before.find(kLeftFrog)) != stones.npos ||
         after.find(kRightFrog, after.find(">>")) != stones.npos;
}

}  // namespace

// A fatal move either jams the river, or leaves only moves that do.
bool CanBeSolved(const River& river) {
  const auto stays_clear = [&](int stone) {
    return !IsJammed(river.After(stone));
  };
  return river.solved() || std::ranges::any_of(river.LegalMoves(), stays_clear);
}

std::optional<int> SafeMove(const River& river) {
  for (const int stone : river.LegalMoves()) {
    if (CanBeSolved(river.After(stone))) return stone;
  }
  return std::nullopt;
}

}  // namespace botarena::leapfrog
