#include "sdk/games/frogger/players/solver.h"

#include <gmock/gmock.h>

#include "sdk/games/frogger/files.h"
#include "sdk/games/players.h"
#include "sdk/match/local_match.h"
#include "sdk/match/par.h"
#include "tests/support/fixtures.h"
#include "tests/support/frogger_search.h"

namespace botarena::frogger {
namespace {

using test::Must;

// Short, uneven lanes, from nearly empty to nearly solid.
Traffic SmallTraffic(Random& random) {
  const int frames = random.Between(20, 260);
  const int busiest = random.Between(5, 70);
  std::string file;
  for (int lane = 1; lane <= kLanes; ++lane) {
    const int density = random.Below(busiest);
    for (int i = Travelled(lane, frames) - kColumns; i > 0; --i) {
      file += random.Below(100) < density ? 'o' : ' ';
    }
    file += lane == 1 ? "o\n" : "\n";
  }
  return Must(ReadTraffic(file));
}

TEST(FroggerSolver, ReachesEveryKnownOptimum) {
  const auto rows = test::ReadTable(test::DataPath("frogger/optima.tsv"));
  ASSERT_EQ(rows.size(), 9);
  for (const auto& row : rows) {
    const Level level = Must(test::LevelFromText(
        "frogger", test::Slurp(test::DataPath("frogger/" + row[0]))));
    const ParRun run = Must(ComputePar(level, PlayersOf(*level.game)));
    EXPECT_EQ(run.record.frames(), std::stoi(row[1])) << row[0];
    EXPECT_EQ(run.par.score(), std::stoi(row[2])) << row[0];
    EXPECT_TRUE(run.par.optimal());
  }
}

TEST(FroggerSolver, AgreesWithExhaustiveSearchFromAnyPosition) {
  Random random(1);
  int won_by_corners = 0;
  for (int trial = 0; trial < 120; ++trial) {
    frogger::Run run(SmallTraffic(random));
    Solver solver(run.traffic());
    // Two trials in three start after a stroll, which may spend the bonus.
    const Hop drift = random.Pick(kHops);
    for (int i = trial % 3 == 0 ? 0 : random.Below(40); i > 0; --i) {
      const Hop hop = random.Below(2) == 0 ? drift : random.Pick(kHops);
      if (run.After(hop).alive()) run.Play(hop);
    }
    const std::optional<int> best = test::SearchExhaustively(run);
    ASSERT_EQ(solver.BestScore(run), best) << "trial " << trial;
    if (!best) continue;
    for (const Hop hop : solver.BestHops(run)) run.Play(hop);
    EXPECT_TRUE(run.over());
    EXPECT_EQ(run.score(), best) << "trial " << trial;
    won_by_corners +=
        !run.frog().confined && run.score() > run.frog().crossings;
  }
  EXPECT_GT(won_by_corners, 5);
}

TEST(FroggerSolver, TheAnalysisFindsEachFallAndAMoveThatAvoidsIt) {
  const Level level = test::SeededLevel("frogger", 5, {{"length", "90"}});
  const BotFactory bot =
      Must(FindBuiltinBot(*level.game, "builtin:random"))->make;
  const v1::Record record =
      PlayLocally({.level = level, .seats = {{"random", bot}}}).record;
  const std::vector moves(record.seats(0).moves().begin(),
                          record.seats(0).moves().end());
  const std::vector<Mistake> mistakes =
      Must(PlayersOf(*level.game).analyse(*level.start, moves));
  ASSERT_GT(mistakes.size(), 1);

  frogger::Run run = SoloState<frogger::Run>::RulesOf(*level.start);
  auto mistake = mistakes.begin();
  std::optional<int> before = test::SearchExhaustively(run);
  for (const v1::Move& move : moves) {
    const frogger::Run next = run.After(move.frogger().hop());
    const std::optional<int> after = test::SearchExhaustively(next);
    if (after != before) {
      ASSERT_NE(mistake, mistakes.end());
      EXPECT_EQ(mistake->frame, next.time());
      EXPECT_EQ(mistake->best_before, before);
      EXPECT_EQ(mistake->best_after, after);
      EXPECT_EQ(
          test::SearchExhaustively(run.After(mistake->better.frogger().hop())),
          before);
      ++mistake;
    }
    run = next;
    before = after;
  }
  EXPECT_EQ(mistake, mistakes.end());
}

TEST(FroggerSolver, BySightTheReferenceBotNeverDiesAndBeatsTheCautiousOne) {
  int reference = 0;
  int cautious = 0;
  for (const int density : {10, 30, 50, 65, 80}) {
    const Level level =
        test::SeededLevel("frogger", density,
                          {{"sight", "board"},
                           {"length", "1000"},
                           {"density", std::to_string(density)}});
    const auto score = [&](const std::string& name) {
      const BotFactory bot = Must(FindBuiltinBot(*level.game, name))->make;
      const v1::SeatResult result =
          PlayLocally({.level = level, .seats = {{name, bot}}})
              .record.seats(0)
              .result();
      EXPECT_EQ(result.outcome(), v1::OUTCOME_FINISHED) << result.reason();
      return result.score();
    };
    reference += score("builtin:solver");
    cautious += score("builtin:cautious");
  }
  EXPECT_GT(reference, cautious);
}

}  // namespace
}  // namespace botarena::frogger
