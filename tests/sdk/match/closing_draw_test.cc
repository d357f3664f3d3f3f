#include "sdk/match/stats/closing_draw.h"

#include <gmock/gmock.h>

#include <map>

namespace botarena {
namespace {

using ::testing::ElementsAre;

TEST(PassesByRating, AreNoneWithOneSeatInASmallFieldOrInALongRound) {
  EXPECT_EQ(PassesByRating(120, 1, 12), 0);
  EXPECT_EQ(PassesByRating(2, 2, 2), 0);
  EXPECT_EQ(PassesByRating(5, 3, 2), 0);
  EXPECT_EQ(PassesByRating(30, 3, 34), 0);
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
  EXPECT_THAT(CircleByRating({6, 5, 4, 3, 2, 1}, random),
              ElementsAre(0, 2, 4, 5, 3, 1));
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
