// Times Frogger's solver beside a plain search, and rates the built-in bots.
#include <cstdio>

#include "sdk/base/clock.h"
#include "sdk/games/frogger/players/solver.h"
#include "sdk/match/local_match.h"
#include "sdk/match/par.h"
#include "sdk/match/record_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/frogger_search.h"

namespace botarena {
namespace {

using test::Must;

// The fastest of `repeats` runs, in milliseconds.
double Time(int repeats, const std::function<void()>& work) {
  Duration best = Duration::max();
  for (int i = 0; i < repeats; ++i) {
    const Instant start = SteadyNow();
    work();
    best = std::min(best, SteadyNow() - start);
  }
  return ToMilliseconds(best);
}

void TimeSolver(const std::string& length) {
  const Level level = test::SeededLevel("frogger", 1, {{"length", length}});
  const frogger::Run& run = SoloState<frogger::Run>::RulesOf(*level.start);
  const double solver =
      Time(20, [&] { frogger::Solver(run.traffic()).BestHops(run); });
  const double plain = Time(1, [&] { test::SearchExhaustively(run); });
  std::printf("%s frames: solver %.2f ms, plain search %.0f ms\n",
              length.c_str(), solver, plain);
}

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
  for (const char* length : {"3000", "30000"}) botarena::TimeSolver(length);
  for (const auto& bot :
       botarena::PlayersOf(**botarena::FindGame("frogger")).bots)
    botarena::RateBySight(bot);
}
