// The league's pairing and the tuner, in seeded simulations.
#include <gmock/gmock.h>

#include "sdk/stats/league_pairing.h"
#include "sdk/stats/tuner.h"
#include "tests/support/workbench_trials.h"

namespace botarena::test {
namespace {

TEST(LeaguePairing, FindsTheOrderOfTenInThirtyPercentFewerMatches) {
  for (const int seats : {2, 3}) {
    const int matches = 1200 / seats;
    const auto wrong_after = [seats](Pairing pairing, int played) {
      return WrongPairs(pairing, seats, /*gap=*/50, played, /*step=*/played,
                        /*runs=*/60)[0];
    };
    EXPECT_LE(wrong_after(Pairing::kLeague, matches * 7 / 10),
              wrong_after(Pairing::kRoundRobin, matches))
        << seats;
  }
}

TEST(LeaguePairing, ANewcomerPlaysFirst) {
  LeaguePairing pairing(4);
  pairing.Add({0, 1, 1, 0, 1});
  pairing.Add({1, 3, 1, 0, 1});
  Random random(1);
  for (int i = 0; i < 10; ++i)
    EXPECT_THAT(pairing.ChooseTable(2, random), ::testing::Contains(2));
}

TEST(Tuner, FindsTwoNoisyParametersInSixHundredMatches) {
  EXPECT_GE(SimulateTuning({}, /*runs=*/60).runs_near, 0.9);
}

TEST(Tuner, StaysAtItsStartWhileAllResultsAreTies) {
  Tuner tuner({0.2, 0.9}, 1);
  for (int i = 0; i < 50; ++i) {
    const auto [first, second] = tuner.Propose();
    tuner.Add(first, second, 0);
  }
  EXPECT_THAT(tuner.Best(), ::testing::ElementsAre(0.2, 0.9));
}

}  // namespace
}  // namespace botarena::test
