// Rates Frogger's built-in bots when they see only the board.
#include <cstdio>

#include "sdk/match/local_match.h"
#include "sdk/match/par.h"
#include "sdk/match/record_file.h"
#include "tests/support/fixtures.h"

namespace botarena {
namespace {

using test::Must;

void RateBySight(const BuiltinBot& bot) {
  constexpr int kSeeds = 20;
  double percent = 0;
  size_t largest_record = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const Level level =
        test::SeededLevel("frogger", seed, {{"sight", "board"}});
    const v1::Record record =
        PlayLocally({.level = level, .seats = {{bot.name, bot.make}}}).record;
    percent += 100.0 * record.seats(0).result().score() /
               Must(ComputePar(level, PlayersOf(*level.game))).par.score();
    largest_record = std::max(largest_record, EncodeRecord(record).size());
  }
  std::printf(
      "sight=board, builtin:%s: %.1f%% of par, records up to %zu bytes\n",
      bot.name.c_str(), percent / kSeeds, largest_record);
}

}  // namespace
}  // namespace botarena

int main() {
  for (const auto& bot :
       botarena::PlayersOf(**botarena::FindGame("frogger")).bots)
    botarena::RateBySight(bot);
}
