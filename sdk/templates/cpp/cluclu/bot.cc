// Player 1 wanders, always taking the way that it has tried least. Player 2
// never launches.
//
// To do better: play moves on copies of the run to find the nearest ingot, and
// then bring in player 2.
#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "sdk/cpp/run_bot.h"
#include "sdk/games/cluclu/rules.h"

using namespace botarena::cluclu;

class Wanderer {
 public:
  explicit Wanderer(const Start& start) : run_(Run::From(start).value()) {}

  botarena::v1::Move Play(const Frame& frame) {
    std::vector<Letters> moves = run_.SafeMoves();
    std::erase_if(
        moves, [](Letters move) { return move[0] == WAIT || move[1] != WAIT; });
    if (moves.empty()) return botarena::Resign("player 1 is stuck");

    const auto& player = frame.players(0);
    const auto tries = [&](Letters move) -> int& {
      return tries_[{player.x(), player.y(), player.heading(), move[0]}];
    };
    const Letters move = std::ranges::min(moves, {}, tries);
    ++tries(move);
    run_.Play(move);
    return botarena::WrapMove(MoveOf(move));
  }

 private:
  // Kept in step with the referee's.
  Run run_;
  std::map<std::tuple<int, int, Letter, Letter>, int> tries_;
};

int main(int argc, char** argv) {
  return botarena::RunBot<Start, Wanderer>(argc, argv);
}
