#include "sdk/games/maze/rules.h"

#include <gmock/gmock.h>

#include "sdk/games/maze/move_file.h"
#include "sdk/match/local_match.h"
#include "tests/support/fixtures.h"
#include "tests/support/mazes.h"

namespace botarena::maze {
namespace {

using test::Must;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const OptionValues kRace = {{"task", "race"}};
// Through two-ways.txt: 6 cells and 4 turns, or 10 cells and 3 turns.
const std::string kWinding =
    "forward right forward forward left forward right forward left forward ";
const std::string kRound =
    "forward forward forward forward right forward forward forward forward "
    "right forward right forward ";

Level Map(const std::string& file) {
  return Must(test::LevelFromText("maze", file));
}
Level TwoWays() { return test::OwnMaze("maze", "two-ways.txt", kRace); }

v1::SeatResult Verify(const Level& level, const std::string& moves) {
  return PlayScript(level, "file", Must(ReadMoveFile(moves)))
      .record.seats(0)
      .result();
}

Run After(const Level& level, const std::string& moves) {
  Run run = SoloState<Run>::RulesOf(*level.start);
  for (const v1::Move& move : Must(ReadMoveFile(moves))) run.Play(move.maze());
  return run;
}

Frame FrameOf(const Run& run) {
  Frame frame;
  run.Write(frame);
  return frame;
}

std::string Detail(const v1::SeatResult& result, const std::string& name) {
  return result.details().fields().at(name).string_value();
}

std::string Times(int count, const std::string& moves) {
  std::string all;
  while (count-- > 0) all += moves;
  return all;
}

TEST(MazeRules, SensorsFollowTheHeadingAndWallsCostAStep) {
  const auto shown = [](const std::string& moves) {
    const Frame f = FrameOf(After(Map("6c-11"), moves));
    return std::vector{f.x(),     f.y(),    f.dir(),  f.front(),
                       f.right(), f.back(), f.left(), f.steps()};
  };
  EXPECT_THAT(shown(""), ElementsAre(0, 1, 0, 1, 0, 0, 0, 0));
  EXPECT_THAT(shown("backward"), ElementsAre(0, 1, 0, 1, 0, 0, 0, 1));
  EXPECT_THAT(shown("right"), ElementsAre(0, 1, 1, 0, 0, 0, 1, 1));
  EXPECT_THAT(shown("forward"), ElementsAre(0, 0, 0, 0, 1, 1, 0, 1));
  EXPECT_THAT(shown("forward left backward"),
              ElementsAre(1, 0, 3, 1, 0, 0, 1, 3));
}

TEST(MazeRules, ARightGuessScoresTheStepsTaken) {
  const v1::SeatResult result = Verify(Map("6c-11"), "forward GUESS 6C-11");
  EXPECT_EQ(result.outcome(), v1::OUTCOME_FINISHED);
  EXPECT_EQ(result.score(), 1);
}

TEST(MazeRules, SealedCellsMayBeGuessedAsAnything) {
  EXPECT_EQ(Verify(Map("44-11"), "guess 4f-10").outcome(),
            v1::OUTCOME_FINISHED);
}

TEST(MazeRules, AWrongGuessShowsTheTrueMapAndTheFirstWrongCell) {
  for (const auto& [guess, cell] :
       std::map<std::string, std::string>{{"64-39", "(1,0)"},
                                          {"6c-13", "(1,1)"},
                                          {"6c", "(0,1)"},
                                          {"é", "(0,0)"}}) {
    const v1::SeatResult result = Verify(Map("6c-11"), "guess " + guess);
    EXPECT_EQ(result.outcome(), v1::OUTCOME_LOST);
    EXPECT_EQ(Detail(result, "true_map"), "6c-11");
    EXPECT_EQ(Detail(result, "first_wrong_cell"), cell);
  }
  EXPECT_THAT(Verify(Map("6c-11"), "guess 6c-11-00").reason(),
              HasSubstr("not 2 rows of 2 hex digits"));
}

TEST(MazeRules, TheStepLimitLosesAMapAndEndsARace) {
  const v1::SeatResult map = Verify(Map("6c-11"), Times(2000, "left "));
  EXPECT_EQ(map.outcome(), v1::OUTCOME_LOST);
  EXPECT_EQ(map.frame(), 1120);
  EXPECT_EQ(Detail(map, "true_map"), "6c-11");
  const v1::SeatResult race = Verify(TwoWays(), kRound + Times(2000, "left "));
  EXPECT_EQ(race.score(), 13);
  EXPECT_EQ(race.frame(), 1750);
}

TEST(MazeRules, TheBestAttemptCountsAndAllStepsBreakTies) {
  const v1::SeatResult result =
      Verify(TwoWays(), kRound + "restart " + kWinding + "restart " + kRound);
  EXPECT_EQ(result.outcome(), v1::OUTCOME_FINISHED);
  EXPECT_EQ(result.score(), 10);
  EXPECT_EQ(result.tie_break(), 36);
  EXPECT_EQ(Verify(TwoWays(), "forward stop").outcome(), v1::OUTCOME_LOST);
}

TEST(MazeRules, AnAttemptBeginsInTheStartFacingNorthOrSouth) {
  EXPECT_EQ(After(TwoWays(), "forward backward " + kRound).score(), 13);
  const auto attempt = [](const std::string& moves) {
    const Frame frame = FrameOf(After(TwoWays(), moves));
    return frame.has_attempt_steps() ? frame.attempt_steps() : -1;
  };
  EXPECT_EQ(attempt("right forward backward"), 3);
  EXPECT_EQ(attempt("right forward backward right"), 0);
  EXPECT_EQ(attempt(kRound + "backward forward"), -1);
}

TEST(MazeRules, AMoveOfTheOtherTaskOrAThirdRestartIsIllegal) {
  for (const v1::SeatResult& result :
       {Verify(Map("6c-11"), "stop"), Verify(Map("6c-11"), "restart"),
        Verify(TwoWays(), "guess 0"),
        Verify(TwoWays(), Times(3, "restart "))}) {
    EXPECT_EQ(result.outcome(), v1::OUTCOME_ILLEGAL_MOVE) << result.reason();
  }
}

TEST(MazeRules, ABotRebuildsTheRunFromItsMessages) {
  maze::Run run = After(TwoWays(), kRound + "restart forward right");
  Start start;
  run.Write(start);
  maze::Run rebuilt(start, FrameOf(run), run.maze().grid);
  for (const v1::Move& move :
       Must(ReadMoveFile("forward forward left forward right forward left "
                         "forward restart"))) {
    run.Play(move.maze());
    rebuilt.Play(move.maze());
    EXPECT_EQ(FrameOf(rebuilt).DebugString(), FrameOf(run).DebugString());
  }
  EXPECT_EQ(rebuilt.score(), 10);
}

TEST(MazeSight, MazesThatDifferOutOfSightLookAlike) {
  // They differ in the wall between (2,0) and (2,1).
  for (const auto& [task, last] : std::map<std::string, std::string>{
           {"map", "guess 000-000-000"}, {"race", "stop"}}) {
    const Level one =
        Must(test::LevelFromText("maze", "6a8-56c-391", {{"task", task}}));
    const Level other =
        Must(test::LevelFromText("maze", "6ac-56d-391", {{"task", task}}));
    const std::string tour =
        "right forward left forward backward right backward left forward "
        "forward right forward ";
    EXPECT_EQ(test::EverythingSent(one, tour + last),
              test::EverythingSent(other, tour + last));
    EXPECT_NE(test::EverythingSent(one, tour + "forward"),
              test::EverythingSent(other, tour + "forward"));
    EXPECT_NE(test::Drawn(one, tour, Sight::kEverything),
              test::Drawn(other, tour, Sight::kEverything));
  }
}

TEST(MazeSight, ADrawingTellsSensedWallsFromRevealedOnes) {
  const Level level = Map("6a8-56c-391");
  EXPECT_EQ(test::Drawn(level, "forward", Sight::kSeats),
            "┏━━━━━━━━━━━┓\n"
            "┃ ·   ·   · ┃\n"
            "┃   ╻       ┃\n"
            "┃ ▲ ┃ ·   · ┃\n"
            "┃   ╹       ┃\n"
            "┃     ·   · ┃\n"
            "┗━━━━━━━━━━━┛\n"
            "1 step");
  EXPECT_EQ(test::Drawn(level, "forward", Sight::kEverything),
            "┏━━━━━━━━━━━┓\n"
            "┃ ·   ·   · ┃\n"
            "┃   ╻╌╌╌+╌╌╌┃\n"
            "┃ ▲ ┃ ·   · ┃\n"
            "┃   ╹   +   ┃\n"
            "┃     · ╎ · ┃\n"
            "┗━━━━━━━━━━━┛\n"
            "1 step");
}

TEST(MazeSight, AViewOutOfRangeStillDraws) {
  v1::View view;
  v1::maze::Board& board = *view.mutable_maze()->mutable_board();
  board.mutable_outline()->set_width(1 << 30);
  board.mutable_outline()->set_height(-4);
  board.mutable_outline()->add_goals()->set_y(99);
  board.set_sides("f\xff");
  view.mutable_maze()->mutable_robot()->set_dir(-7);
  view.mutable_maze()->mutable_robot()->set_x(1 << 30);
  EXPECT_EQ(TwoWays().game->Draw(view).width(), 4 * kMaxSide + 1);
}

}  // namespace
}  // namespace botarena::maze
