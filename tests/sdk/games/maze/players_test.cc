#include "sdk/games/players.h"

#include <gmock/gmock.h>

#include "sdk/base/random.h"
#include "sdk/games/maze/level_file.h"
#include "sdk/match/par.h"
#include "tests/support/fixtures.h"
#include "tests/support/mazes.h"

namespace botarena::maze {
namespace {

using test::Must;

Level Load(const std::string& file, const std::string& task) {
  return Must(test::LevelFromText("maze", file, {{"task", task}}));
}

v1::SeatResult Reference(const Level& level) {
  return test::PlayReference(level).seats(0).result();
}

absl::StatusOr<ParRun> ParOf(const Level& level) {
  return ComputePar(level, PlayersOf(*level.game));
}

// Unlike a generated maze it may be oblong, open, or in several pieces.
std::string ScatteredWalls(Random& random) {
  const int width = random.Between(1, 9);
  Grid grid = Grid::Open(width, random.Between(1, 9));
  const int percent = random.Below(50);
  for (int cell = 0; cell < grid.cells(); ++cell) {
    for (const Heading heading : {kEast, kSouth}) {
      if (grid.IsOpen(cell, heading) && random.Below(100) < percent) {
        grid.SetOpen(cell, heading, false);
      }
    }
  }
  return WriteMap(grid);
}

TEST(MazePlayers, ContestRacesTakeTheFewestCommands) {
  const std::vector<test::ContestMaze> mazes = test::ContestMazes();
  if (mazes.empty()) GTEST_SKIP() << test::kNoOutsideCases;
  for (const test::ContestMaze& contest : mazes) {
    SCOPED_TRACE(contest.name);
    const Level level = Load(contest.file, "race");
    const v1::Par par = Must(ParOf(level)).par;
    EXPECT_EQ(par.score(), contest.fewest_commands);
    EXPECT_TRUE(par.optimal());
    EXPECT_EQ(Reference(level).score(), contest.fewest_commands);
  }
}

TEST(MazePlayers, ContestMapsTakeFewerStepsThanTheSimpleExplorer) {
  const std::vector<test::ContestMaze> mazes = test::ContestMazes();
  if (mazes.empty()) GTEST_SKIP() << test::kNoOutsideCases;
  int steps = 0;
  int simple_steps = 0;
  for (const test::ContestMaze& contest : mazes) {
    const v1::SeatResult result = Reference(Load(contest.file, "map"));
    EXPECT_EQ(result.outcome(), v1::OUTCOME_FINISHED) << contest.name;
    steps += result.score();
    simple_steps += contest.nearest_unknown_steps;
  }
  EXPECT_LE(steps, simple_steps * 93 / 100);
}

TEST(MazePlayers, OwnLevelsHaveTheirCountedOptima) {
  for (const auto& [name, steps] :
       std::map<std::string, int>{{"two-ways.txt", 10}, {"spiral.txt", 27}}) {
    const Level level = test::OwnMaze("maze", name, {{"task", "race"}});
    EXPECT_EQ(Must(ParOf(level)).par.score(), steps);
    EXPECT_EQ(Reference(level).score(), steps);
  }
}

TEST(MazePlayers, TheReferenceBotCopesWithAnyWalls) {
  Random random(4);
  int unsolvable = 0;
  for (int i = 0; i < 500; ++i) {
    const std::string map = ScatteredWalls(random);
    SCOPED_TRACE(map);
    EXPECT_EQ(Reference(Load(map, "map")).outcome(), v1::OUTCOME_FINISHED);
    const absl::StatusOr<ParRun> run = ParOf(Load(map, "race"));
    const v1::SeatResult race = Reference(Load(map, "race"));
    EXPECT_EQ(race.score(), run.ok() ? run->par.score() : 0);
    EXPECT_THAT(race.reason(), ::testing::StartsWith("the robot stopped"));
    unsolvable += absl::IsFailedPrecondition(run.status());
  }
  EXPECT_GT(unsolvable, 10);
  EXPECT_LT(unsolvable, 250);
}

TEST(MazePlayers, ACellSensedFromItsNeighboursIsNotVisited) {
  EXPECT_EQ(Reference(Load("4-5-1", "map")).score(), 1);
}

TEST(MazePlayers, TheParOfAMapIsTheReferenceBotsAndNotOptimal) {
  const Level level = test::SeededLevel("maze", 5);
  const v1::Par par = Must(ParOf(level)).par;
  EXPECT_EQ(par.score(), Reference(level).score());
  EXPECT_FALSE(par.optimal());
}

}  // namespace
}  // namespace botarena::maze
