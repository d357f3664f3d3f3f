#include "sdk/games/frogger/rules.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "sdk/base/text.h"
#include "sdk/match/local_match.h"
#include "sdk/match/results.h"
#include "tests/support/fixtures.h"

namespace botarena::frogger {
namespace {

using test::Must;
using ::testing::HasSubstr;

ScriptedRun Verify(const std::string& traffic, const std::string& moves) {
  const Level level = Must(test::LevelFromText("frogger", traffic));
  return PlayScript(level, "test", Must(level.game->ReadMoves(moves)));
}

TEST(FroggerRules, EveryKnownRunGetsItsVerdict) {
  const auto lines =
      Must(SplitLines(test::Slurp(test::DataPath("frogger/runs.jsonl"))));
  ASSERT_EQ(lines.size(), 258);
  for (const std::string& line : lines) {
    SCOPED_TRACE(line);
    const auto known = nlohmann::json::parse(line);
    const v1::Record record =
        Verify(test::Slurp(test::DataPath("frogger") / known["level"]),
               known["moves"])
            .record;
    const v1::SeatResult& result = record.seats(0).result();
    EXPECT_EQ(OutcomeName(result.outcome()),
              known["outcome"].get<std::string>());
    EXPECT_EQ(record.frames(), known["frames"]);
    EXPECT_EQ(result.score(), known["score"]);
    EXPECT_EQ(result.details().fields().at("crossings").number_value(),
              known["crossings"]);
  }
}

// Whether a frog in column 11 of `row` survives `hop` with one vehicle cell in
// `column` of lane 1, which moves two cells west.
bool Survives(int row, Hop hop, int column) {
  Frame frame;
  frame.mutable_frog()->set_row(row);
  frame.mutable_frog()->set_column(11);
  frame.add_lanes(std::string(column, ' ') + "o");
  return frogger::Run(Start(), frame).After(hop).alive();
}

TEST(FroggerRules, AVehicleThatPassesOverAStayingFrogKills) {
  EXPECT_FALSE(Survives(1, STAY, 12));
  EXPECT_FALSE(Survives(1, STAY, 13));
  EXPECT_TRUE(Survives(1, STAY, 14));
}

TEST(FroggerRules, AFrogMayHopWithTheTrafficButNotThroughIt) {
  EXPECT_TRUE(Survives(1, LEFT, 13));
  EXPECT_FALSE(Survives(1, RIGHT, 12));
  EXPECT_FALSE(Survives(1, RIGHT, 14));
}

TEST(FroggerRules, AVerticalHopMindsOnlyWhereItLands) {
  EXPECT_TRUE(Survives(2, UP, 12));
  EXPECT_FALSE(Survives(2, UP, 13));
  EXPECT_TRUE(Survives(1, DOWN, 12));
}

TEST(FroggerRules, BonusesRoundDown) {
  EXPECT_EQ(ScoreOf(215, 0, true), 268);
  EXPECT_EQ(ScoreOf(24, 4, false), 26);
  EXPECT_EQ(ScoreOf(39, 1, false), 39);
}

TEST(FroggerRules, SaysWhenAMoveFileIsShortOrLong) {
  const std::string traffic = "o\n\n\n\n\n";
  EXPECT_THAT(Verify(traffic, "..").note, HasSubstr("10 more frames"));
  EXPECT_EQ(Verify(traffic, std::string(12, '.')).note, "");
  EXPECT_THAT(Verify(traffic, std::string(15, '.')).note,
              HasSubstr("ignored 3 moves"));
}

TEST(FroggerRules, SightBoardKeepsTheTrafficAndItsLengthFromTheBot) {
  v1::Start start;
  test::SeededLevel("frogger", 1, {{"sight", "board"}})
      .start->WriteStart(0, start);
  EXPECT_TRUE(start.has_frogger());
  EXPECT_EQ(start.frogger().ByteSizeLong(), 0);
}

TEST(FroggerRules, GeneratedTrafficHasItsLengthAndDensity) {
  for (const int length : {50, 51, 333, 3000}) {
    for (const int density : {5, 30, 50, 80}) {
      const Level level =
          test::SeededLevel("frogger", length,
                            {{"length", std::to_string(length)},
                             {"density", std::to_string(density)}});
      const Traffic& traffic =
          SoloState<frogger::Run>::RulesOf(*level.start).traffic();
      EXPECT_EQ(traffic.frames(), length);
      if (length < 3000) continue;
      const std::string& lane = traffic.text(1);
      EXPECT_NEAR(100 - 100.0 * std::ranges::count(lane, ' ') / lane.size(),
                  density, 3);
    }
  }
}

}  // namespace
}  // namespace botarena::frogger
