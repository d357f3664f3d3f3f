#include <gmock/gmock.h>

#include "sdk/base/random.h"
#include "sdk/games/micromouse/players/steering.h"
#include "sdk/games/micromouse/rules.h"
#include "tests/support/fixtures.h"
#include "tests/support/mazes.h"

namespace botarena::micromouse {
namespace {

using test::Must;

// Its best attempt's milliseconds for each cell of the shortest route.
double ExpectCleanFinish(const std::string& file) {
  const v1::SeatResult result =
      test::PlayReference(Must(test::LevelFromText("micromouse", file)))
          .seats(0)
          .result();
  EXPECT_EQ(result.outcome(), v1::OUTCOME_FINISHED) << file;
  EXPECT_EQ(result.details().fields().at("crashes").number_value(), 0) << file;
  return 1.0 * result.score() / test::CellsToGoal(file);
}

TEST(MicromousePlayers, EveryContestMazeIsRunAtNearlyTopSpeed) {
  const std::vector<test::ContestMaze> mazes = test::ContestMazes();
  if (mazes.empty()) GTEST_SKIP() << test::kNoOutsideCases;
  for (const test::ContestMaze& contest : mazes) {
    EXPECT_LT(ExpectCleanFinish(contest.file), 200) << contest.name;
  }
}

TEST(MicromousePlayers, OwnAndTinyLevelsAreFinished) {
  for (const char* name : {"maze/two-ways.txt", "maze/spiral.txt"}) {
    EXPECT_LT(ExpectCleanFinish(test::Slurp(test::DataPath(name))), 200);
  }
  for (const char* map : {"6c-11", "28", "2a8", "4-1", "6ec-7fd-3b9"}) {
    ExpectCleanFinish(map);
  }
}

TEST(MicromousePlayers, TheBotStopsWhenTheGoalIsSealedOff) {
  for (const char* map : {"6ac-505-3a9", "0"}) {
    EXPECT_EQ(test::PlayReference(Must(test::LevelFromText("micromouse", map)))
                  .seats(0)
                  .result()
                  .reason(),
              "the robot stopped without reaching a goal");
  }
}

// Exploring changes its mind at any moment, so the pilot must bear that.
TEST(MicromousePlayers, ThePilotTouchesNothingHoweverItIsDirected) {
  Random random(3);
  Grid grid = Grid::Open(6, 6);
  for (int cell = 0; cell < 30; cell += 2) {
    grid.SetOpen(cell, cell % 4 ? maze::kEast : maze::kSouth, false);
  }
  Mouse mouse = Mouse::AtStart(grid);
  Heading way = maze::kNorth;
  int last_entry = 0;
  for (int frame = 0, cell = grid.start(); frame < 200'000; ++frame) {
    const bool entered =
        std::exchange(cell, CellUnder(grid, mouse.position)) != cell;
    if (entered) last_entry = frame;
    ASSERT_LT(frame - last_entry, 1500) << "it is stuck";
    if (entered || random.Below(8) == 0) way = random.Pick(maze::kHeadings);
    const Power power = SteerOut(grid, mouse, way);
    for (int tick = 0; tick < kTicksPerFrame; ++tick) {
      mouse.Tick(power);
      ASSERT_FALSE(Touches(grid, mouse.position)) << "frame " << frame;
    }
  }
}

}  // namespace
}  // namespace botarena::micromouse
