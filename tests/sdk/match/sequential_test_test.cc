#include "sdk/stats/sequential_test.h"

#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/league.h"

namespace botarena {
namespace {

using test::Compare;
using test::Comparisons;

SequentialTest Repeating(double difference, SequentialOptions options = {}) {
  SequentialTest test(options);
  for (int i = 0; i < 1000; ++i) test.Add(difference);
  return test;
}

TEST(SequentialTest, KnowsNothingAtFirst) {
  const SequentialTest test;
  EXPECT_EQ(VerdictName(test.verdict()), "undecided");
  EXPECT_EQ(test.interval().low, -1);
  EXPECT_EQ(test.interval().high, 1);
}

TEST(SequentialTest, IdenticalBotsAreSoonTheSame) {
  const SequentialTest test = Repeating(0);
  EXPECT_EQ(VerdictName(test.verdict()), "same");
  EXPECT_LE(test.samples(), 105);
  EXPECT_EQ(test.interval().estimate, 0);
  EXPECT_NEAR(test.interval().low, -0.0495, 0.0005);
  EXPECT_NEAR(test.interval().high, 0.0495, 0.0005);
  EXPECT_LE(Repeating(0, {.margin = 0.1}).samples(), 55);
}

TEST(SequentialTest, AClearDifferenceTakesAFewSeeds) {
  const SequentialTest better = Repeating(0.5);
  EXPECT_EQ(VerdictName(better.verdict()), "better");
  EXPECT_LE(better.samples(), 12);
  EXPECT_GT(better.interval().low, 0);
  const SequentialTest worse = Repeating(-7);
  EXPECT_EQ(VerdictName(worse.verdict()), "worse");
  EXPECT_LE(worse.samples(), 7);
  EXPECT_EQ(worse.interval().low, -1);
  EXPECT_LT(worse.interval().high, 0);
}

TEST(SequentialTest, RarelyTellsEqualBotsApart) {
  Comparisons runs = Compare(test::PairwiseLead(0), 0, 400);
  EXPECT_LE(runs.verdicts[Verdict::kBetter], 0.025);
  EXPECT_LE(runs.verdicts[Verdict::kWorse], 0.025);
  EXPECT_GE(runs.verdicts[Verdict::kSame], 0.95);
  EXPECT_LE(runs.misses, 0.05);
}

TEST(SequentialTest, RarelyOverlooksADifferenceOfTheMargin) {
  const double lead = kEloPerLogit * std::log(0.55 / 0.45);
  Comparisons runs = Compare(test::PairwiseLead(lead), 0.05, 400);
  EXPECT_GE(runs.verdicts[Verdict::kBetter], 0.97);
  EXPECT_LE(runs.misses, 0.05);
}

TEST(SequentialTest, SmallGainsDoNotHideARareDisaster) {
  const auto draw = [](Random& random) {
    return random.Below(21) == 0 ? -1 : 0.05;
  };
  Comparisons runs = Compare(draw, 0, 500);
  EXPECT_LE(runs.verdicts[Verdict::kBetter], 0.025);
  EXPECT_LE(runs.misses, 0.05);
}

TEST(Intervals, OfAMeanFollowStudentsTable) {
  const Interval few = MeanInterval({1, 2, 3, 4, 5});
  EXPECT_EQ(few.estimate, 3);
  EXPECT_NEAR(few.low, 3 - 2.776 * std::sqrt(0.5), 0.001);
  // Nine values with a standard error of 1/3.
  EXPECT_NEAR(MeanInterval({-1, -1, -1, -1, 0, 1, 1, 1, 1}).high * 3, 2.306,
              0.001);
  EXPECT_EQ(MeanInterval({4, 4}).low, 4);
  EXPECT_EQ(MeanInterval({4}).estimate, 4);
  EXPECT_EQ(MeanInterval({4}).high, INFINITY);
  EXPECT_EQ(MeanInterval({}).low, -INFINITY);
}

TEST(Intervals, OfAShareStayWithinZeroAndOne) {
  EXPECT_NEAR(WilsonInterval(50, 100).low, 0.4038, 0.0001);
  EXPECT_NEAR(WilsonInterval(0, 10).high, 0.2775, 0.0001);
  EXPECT_EQ(WilsonInterval(0, 10).low, 0);
  EXPECT_EQ(WilsonInterval(10, 10).high, 1);
  EXPECT_EQ(WilsonInterval(0, 0).high, 1);
}

}  // namespace
}  // namespace botarena
