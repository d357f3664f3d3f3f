#include "sdk/games/micromouse/rules.h"

#include <gmock/gmock.h>

#include <cmath>

#include "sdk/base/random.h"
#include "sdk/games/maze/generator.h"
#include "sdk/games/micromouse/move_file.h"
#include "sdk/match/local_match.h"
#include "tests/support/fixtures.h"
#include "tests/support/mazes.h"

namespace botarena::micromouse {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::HasSubstr;

// Five cells from south to north, with the goal in the third.
constexpr char kCorridor[] = "4-5-5-5-1";

Level Load(const std::string& map) {
  return Must(test::LevelFromText("micromouse", map));
}

std::string Frames(int count, const std::string& move) {
  std::string moves;
  while (count-- > 0) moves += move + "\n";
  return moves;
}

v1::SeatResult Verify(const std::string& moves) {
  return PlayScript(Load(kCorridor), "file", Must(ReadMoveFile(moves)))
      .record.seats(0)
      .result();
}

Frame FrameOf(const Run& run) {
  Frame frame;
  run.Write(frame);
  return frame;
}

Frame FrameAfter(const std::string& map, const std::string& moves) {
  Run run = SoloState<Run>::RulesOf(*Load(map).start);
  for (const v1::Move& move : Must(ReadMoveFile(moves))) {
    run.Play(move.micromouse());
  }
  return FrameOf(run);
}

// The distance from `point` to the nearest wall or post, by trying them all.
double Clearance(const Grid& grid, Vector point) {
  double least = 1e9;
  const auto block = [&](Vector centre, double half_x, double half_y) {
    const Vector gap = {std::max(std::abs(point.x - centre.x) - half_x, 0.0),
                        std::max(std::abs(point.y - centre.y) - half_y, 0.0)};
    least = std::min(least, gap.Length());
  };
  for (int cell = 0; cell < grid.cells(); ++cell) {
    for (const Heading side : maze::kHeadings) {
      const Vector middle = CentreOf(grid, cell) + Along(side) * 90;
      block(middle + Along(side).Right() * 90, 6, 6);
      if (grid.IsOpen(cell, side)) continue;
      block(middle, side % 2 ? 6 : 90, side % 2 ? 90 : 6);
    }
  }
  return least;
}

TEST(MicromousePhysics, SpeedFollowsPowerWithItsTimeConstant) {
  const Frame frame = FrameAfter(kCorridor, Frames(5, "255 255"));
  EXPECT_NEAR(frame.mouse().left_speed(), 1000 * (1 - std::exp(-1)), 1e-6);
  EXPECT_NEAR(frame.mouse().y(), 810 - 100 * std::exp(-1), 2);
  EXPECT_EQ(frame.mouse().x(), 90);
}

TEST(MicromousePhysics, OpposedWheelsTurnOnTheSpotByTheirTravel) {
  const Frame frame =
      FrameAfter(kCorridor, Frames(10, "51 -51") + Frames(100, "0 0"));
  const double radians = 200 * 0.2 / 35;
  EXPECT_NEAR(frame.mouse().heading_x(), std::sin(radians), 1e-3);
  EXPECT_NEAR(frame.mouse().heading_y(), -std::cos(radians), 1e-3);
  EXPECT_EQ(frame.mouse().y(), 810);
}

TEST(MicromousePhysics, RangesRunFromTheCentreToTheWallsFace) {
  const v1::micromouse::Ranges ranges = FrameAfter("6c-55-39", "").ranges();
  EXPECT_EQ(ranges.front(), 444);
  EXPECT_EQ(ranges.right(), 264);
  EXPECT_EQ(ranges.back(), 84);
  EXPECT_EQ(ranges.left(), 84);
  EXPECT_NEAR(ranges.front_right(), 84 * std::sqrt(2), 1e-9);
  EXPECT_NEAR(ranges.front_left(), 84 * std::sqrt(2), 1e-9);
}

TEST(MicromousePhysics, TouchAndSightAgreeWithPlainGeometry) {
  const Grid grid = maze::GenerateMaze(4, 4, 1);
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Vector from = {720 * random.Fraction(), 720 * random.Fraction()};
    ASSERT_EQ(Touches(grid, from), Clearance(grid, from) <= 35);
    if (Touches(grid, from)) continue;
    const Vector way = {std::cos(i), std::sin(i)};
    const double range =
        TraceBeam(grid, from, way, [&](int cell, Heading side, double) {
          return !grid.IsOpen(cell, side);
        });
    EXPECT_LT(Clearance(grid, from + way * range), 1e-6);
    for (double nearer = range - 0.01; nearer > 0; nearer -= 11) {
      ASSERT_GT(Clearance(grid, from + way * nearer), 0);
    }
  }
}

TEST(MicromouseRules, TheBestAttemptIsTimedToTheGoalsEdge) {
  // At full power, 270 mm take 270 ms and nearly all of the lag of 100 ms.
  const std::string fast = Frames(20, "255 255") + "restart\n";
  const std::string slow = Frames(40, "128 128") + "restart\n";
  EXPECT_EQ(Verify(slow).score(), 640);
  const v1::SeatResult result = Verify(slow + fast + slow + fast);
  EXPECT_EQ(result.outcome(), v1::OUTCOME_FINISHED);
  EXPECT_EQ(result.score(), 365);
  EXPECT_EQ(result.frame(), 103);
}

TEST(MicromouseRules, TouchingAWallBeginsTheNextAttemptAtRest) {
  EXPECT_EQ(FrameAfter(kCorridor, Frames(5, "-255 -255")).race().attempt(), 1);
  const Frame frame = FrameAfter(kCorridor, Frames(6, "-255 -255"));
  EXPECT_EQ(frame.race().attempt(), 2);
  EXPECT_EQ(frame.mouse().DebugString(),
            FrameAfter(kCorridor, "").mouse().DebugString());
  const v1::SeatResult result = Verify(Frames(99, "-255 -255"));
  EXPECT_EQ(result.outcome(), v1::OUTCOME_LOST);
  EXPECT_EQ(result.frame(), 18);
  EXPECT_EQ(result.details().fields().at("crashes").number_value(), 3);
}

TEST(MicromouseRules, FramesAndPowersHaveLimits) {
  EXPECT_EQ(Verify(Frames(kMaxFrames + 5, "0 0")).frame(), kMaxFrames);
  EXPECT_EQ(Verify("0 256").outcome(), v1::OUTCOME_ILLEGAL_MOVE);
  EXPECT_EQ(Verify("-2147483648 0").outcome(), v1::OUTCOME_ILLEGAL_MOVE);
}

TEST(MicromouseRules, ABotRebuildsTheRunAndLearnsOnlyTrueWalls) {
  const Grid grid = maze::GenerateMaze(6, 15, 2);
  micromouse::Run run({grid, grid.Centre()});
  Start start;
  run.Write(start);
  Chart chart(6, 6);
  for (int i = 0; i < 400 && !run.over(); ++i) {
    LearnFrom(FrameOf(run), chart);
    micromouse::Run rebuilt(start, FrameOf(run), grid);
    const Move move = MoveOf(i < 15 ? Power{150, 150} : Power{31, -30});
    run.Play(move);
    rebuilt.Play(move);
    ASSERT_EQ(FrameOf(rebuilt).DebugString(), FrameOf(run).DebugString());
  }
  EXPECT_EQ(chart.unknown(CellUnder(grid, run.mouse().position)), 0);
  for (int cell = 0; cell < grid.cells(); ++cell) {
    EXPECT_EQ(chart.certain().passages(cell),
              grid.passages(cell) & ~chart.unknown(cell));
  }
}

TEST(MicromouseSight, MazesThatDifferOutOfSightLookAlike) {
  // They differ in the wall between (2,0) and (2,1).
  const Level one = Load("6a8-56c-111");
  const Level other = Load("6ac-56d-111");
  const std::string moves = Frames(14, "200 200") + Frames(60, "90 -90") +
                            "restart\n" + Frames(12, "-255 -255");
  EXPECT_EQ(test::EverythingSent(one, moves),
            test::EverythingSent(other, moves));
  EXPECT_NE(test::Drawn(one, "", Sight::kEverything),
            test::Drawn(other, "", Sight::kEverything));
  const std::string peek = Frames(23, "200 200") + Frames(60, "90 -90");
  EXPECT_NE(test::EverythingSent(one, peek), test::EverythingSent(other, peek));
}

TEST(MicromouseSight, TheRobotIsDrawnWhereItIsOrInsideThePicture) {
  EXPECT_THAT(test::Drawn(Load(kCorridor), "", Sight::kSeats),
              ::testing::EndsWith("┃ ↑ ┃\n┗━━━┛\nattempt 1: 0.00 s, 0.00 m/s"));
  v1::View view;
  view.mutable_micromouse()->mutable_mouse()->set_x(std::nan(""));
  view.mutable_micromouse()->mutable_mouse()->set_y(1e300);
  EXPECT_EQ(Load(kCorridor).game->Draw(view).height(), 4);
}

TEST(MicromouseFiles, AMoveIsAPairOfPowersOrAWord) {
  EXPECT_EQ(WriteMoveFile(
                Must(ReadMoveFile("\uFEFF255,-3\r\n\r\n +1\t2 RESTART\nStop"))),
            "255 -3\n1 2\nrestart\nstop");
  EXPECT_THAT(ErrorOf(ReadMoveFile("1 2\n3\n4 5")),
              HasSubstr("line 2, column 1: the left wheel's power needs"));
  EXPECT_THAT(ErrorOf(ReadMoveFile("1 2 0.5 1")),
              HasSubstr("line 1, column 5: \"0.5\" is not a move"));
}

}  // namespace
}  // namespace botarena::micromouse
