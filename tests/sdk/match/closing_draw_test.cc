#include "sdk/stats/closing_draw.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "tests/support/league.h"

namespace botarena {
namespace {

using ::testing::ElementsAre;

TEST(PassesByRating, AreNoneWithOneSeatInASmallFieldOrInALongRound) {
  EXPECT_EQ(PassesByRating(120, 1, 12), 0);
  EXPECT_EQ(PassesByRating(2, 2, 2), 0);
  EXPECT_EQ(PassesByRating(5, 3, 2), 0);
  EXPECT_EQ(PassesByRating(30, 3, 34), 0);
  EXPECT_EQ(PassesByRating(120, 3, 34), 0);
}

TEST(PassesByRating, AreMoreInAShorterRound) {
  EXPECT_EQ(PassesByRating(120, 3, 10), 1);
  EXPECT_EQ(PassesByRating(120, 3, 4), 2);
  EXPECT_EQ(PassesByRating(120, 2, 6), 3);
}

TEST(PassesByRating, AreAtMostHalf) {
  for (const int entrants : {0, 1, 8, 30, 120, 1'000'000}) {
    for (int seats = 1; seats <= 8; ++seats) {
      for (int passes = 0; passes <= 100; ++passes) {
        const int by_rating = PassesByRating(entrants, seats, passes);
        ASSERT_GE(by_rating, 0);
        ASSERT_LE(2 * by_rating, passes);
      }
    }
  }
}

TEST(CircleByRating, GoesDownTheOddPlacesAndUpTheEvenOnes) {
  Random random(1);
  EXPECT_THAT(CircleByRating({}, random), ElementsAre());
  EXPECT_THAT(CircleByRating({10, 50, 30, 20, 40}, random),
              ElementsAre(1, 2, 0, 3, 4));
  EXPECT_THAT(CircleByRating({1, 2}, random), ElementsAre(1, 0));
}

// How many seats of the circle always go to the same entrant.
int FixedSeats(const std::vector<double>& ratings) {
  Random random(3);
  std::vector<std::set<int>> sitters(ratings.size());
  for (int i = 0; i < 20; ++i) {
    const std::vector<int> circle = CircleByRating(ratings, random);
    EXPECT_EQ(std::set(circle.begin(), circle.end()).size(), ratings.size());
    for (size_t seat = 0; seat < circle.size(); ++seat) {
      sitters[seat].insert(circle[seat]);
    }
  }
  return std::ranges::count(sitters, 1U, &std::set<int>::size);
}

TEST(CircleByRating, SeatsAllButTheLeadersAtRandom) {
  EXPECT_EQ(FixedSeats(test::EvenlySpread(12, 4000)), 4);
  EXPECT_EQ(FixedSeats(test::EvenlySpread(60, 400)), 4);
  EXPECT_EQ(FixedSeats(test::EvenlySpread(60, 2000)), 8);
  EXPECT_EQ(FixedSeats(test::EvenlySpread(60, 4000)), 10);
}

TEST(CircleByRating, OrdersAFieldWithoutAChampionAsWellAsChanceDoes) {
  constexpr int kRuns = 100;
  int by_rating = 0;
  int at_random = 0;
  double coverage = 0;
  for (int run = 0; run < kRuns; ++run) {
    test::League league(test::EvenlySpread(40, 1000), run);
    test::League other = league;
    league.PlayInCircles(12);
    other.PlayInRandomCircles(12);
    by_rating += league.Inversions();
    at_random += other.Inversions();
    coverage += league.Coverage() / kRuns;
  }
  EXPECT_LT(by_rating, 1.03 * at_random);
  EXPECT_NEAR(coverage, 0.95, 0.025);
}

TEST(CircleByRating, SeatsEqualsInEveryOrderAlike) {
  Random random(2);
  std::map<std::vector<int>, int> circles;
  for (int i = 0; i < 3000; ++i) {
    ++circles[CircleByRating({1500, 1500, 1900, 1500}, random)];
  }
  EXPECT_EQ(circles.size(), 6);
  for (const auto& [circle, count] : circles) EXPECT_NEAR(count, 500, 70);
}

}  // namespace
}  // namespace botarena
