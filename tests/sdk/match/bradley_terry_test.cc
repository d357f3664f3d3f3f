#include "sdk/match/stats/bradley_terry.h"

#include <gmock/gmock.h>

#include <cmath>

#include "sdk/match/stats/curvature.h"
#include "tests/support/league.h"

namespace botarena {
namespace {

using test::EvenlySpread;
using test::League;

void ExpectAlike(const std::vector<Strength>& a, const std::vector<Strength>& b,
                 double tolerance) {
  ASSERT_EQ(a.size(), b.size());
  for (size_t i = 0; i < a.size(); ++i) {
    EXPECT_NEAR(a[i].rating, b[i].rating, tolerance) << i;
    EXPECT_NEAR(a[i].low, b[i].low, tolerance) << i;
    EXPECT_NEAR(a[i].high, b[i].high, tolerance) << i;
  }
}

TEST(BradleyTerry, TenToOneIsFourHundredPoints) {
  const auto fit = FitStrengths(2, {{0, 1, 100'000, 0, 10'000}}, 2);
  EXPECT_NEAR(fit[0].rating, 1700, 0.01);
  EXPECT_NEAR(fit[1].rating, 1300, 0.01);
  // Half the standard error of a log odds ratio.
  EXPECT_NEAR(fit[0].deviation(), kEloPerLogit * std::sqrt(1e-5 + 1e-4) / 2,
              0.001);
}

TEST(BradleyTerry, ATieIsHalfAWinAndThreeSeatsWeighThreeQuarters) {
  const auto fit = FitStrengths(2, {{0, 1, 9, 0, 3}}, 2);
  ExpectAlike(FitStrengths(2, {{0, 1, 7, 4, 1}}, 2), fit, 1e-6);
  ExpectAlike(FitStrengths(2, {{0, 1, 12, 0, 4}}, 3), fit, 1e-6);
}

TEST(BradleyTerry, AShortStreakProvesLessThanALongRecord) {
  const auto fit = FitStrengths(
      4, {{0, 2, 3, 0, 0}, {1, 2, 800, 0, 200}, {2, 3, 500, 0, 500}}, 3);
  EXPECT_GT(fit[0].rating, fit[1].rating);
  EXPECT_LT(fit[0].low, fit[1].low);
}

TEST(BradleyTerry, APlayerWithoutResultsChangesNothing) {
  auto fit = FitStrengths(3, {{0, 2, 30, 0, 10}}, 2);
  EXPECT_EQ(fit[1].rating, kCentreRating);
  EXPECT_NEAR(fit[1].deviation(), kPriorDeviation, 1e-9);
  fit.erase(fit.begin() + 1);
  ExpectAlike(fit, FitStrengths(2, {{0, 1, 30, 0, 10}}, 2), 0);
  EXPECT_TRUE(FitStrengths(0, {}, 3).empty());
}

TEST(BradleyTerry, IgnoresTotalsThatMeanNothing) {
  ExpectAlike(
      FitStrengths(2, {{0, 0, 5}, {0, 2, 5}, {-1, 1, 5}, {0, 1, 5, -1}, {0, 1}},
                   3),
      FitStrengths(2, {}, 3), 0);
}

TEST(BradleyTerry, FitsAChainOfPlayersWhoNeverLoseToTheNext) {
  std::vector<PairTotal> totals;
  for (int i = 1; i < 30; ++i) totals.push_back({i, i - 1, 1'000'000});
  const auto fit = FitStrengths(30, totals, 3);
  for (int i = 1; i < 30; ++i) {
    EXPECT_GT(fit[i].rating, fit[i - 1].rating + 400);
    EXPECT_NEAR(fit[i].rating + fit[29 - i].rating, 2 * kCentreRating, 1e-4);
    EXPECT_LT(fit[i].deviation(), kPriorDeviation);
  }
}

TEST(BradleyTerry, RecoversTheOrder) {
  League league(EvenlySpread(12, 1100), 1);
  league.PlayByLobby(2000);
  EXPECT_EQ(league.Inversions(), 0);
}

TEST(BradleyTerry, IntervalsHoldTheTruthNineteenTimesInTwenty) {
  constexpr int kRuns = 300;
  for (const auto& [players, spread] :
       {std::pair(3, 0), {3, 400}, {10, 200}, {10, 1000}}) {
    double at_random = 0;
    double by_lobby = 0;
    for (int run = 0; run < kRuns; ++run) {
      League league(EvenlySpread(players, spread), run);
      League other = league;
      league.PlayAtRandom(20 * players);
      other.PlayByLobby(20 * players);
      at_random += league.Coverage() / kRuns;
      by_lobby += other.Coverage() / kRuns;
    }
    EXPECT_NEAR(at_random, 0.95, 0.025) << players << " over " << spread;
    EXPECT_NEAR(by_lobby, 0.95, 0.025) << players << " over " << spread;
  }
}

TEST(BradleyTerry, ThePriorDoesNotSqueezeAWideField) {
  constexpr int kRuns = 10;
  double coverage = 0;
  for (int run = 0; run < kRuns; ++run) {
    League league(EvenlySpread(100, 3000), run);
    league.PlayByLobby(3000);
    coverage += league.Coverage() / kRuns;
  }
  EXPECT_NEAR(coverage, 0.95, 0.04);
}

TEST(BradleyTerry, ApproximateIntervalsOfALargeFieldHoldToo) {
  constexpr int kPlayers = 3 * stats::Curvature::kMaxGroups;
  League league(EvenlySpread(kPlayers, 1500), 1);
  league.PlayAtRandom(30 * kPlayers);
  EXPECT_NEAR(league.Coverage(), 0.95, 0.02);
}

TEST(BradleyTerry, NeitherOrderNorSplittingNorWarmStartMatters) {
  League league(EvenlySpread(15, 900), 2);
  league.PlayAtRandom(400);
  const auto fit = FitStrengths(15, league.Totals(), 3);

  std::vector<PairTotal> pieces;
  for (const PairTotal& total : league.Totals()) {
    pieces.push_back({total.first, total.second, total.wins});
    pieces.push_back({total.second, total.first, total.losses});
  }
  Random random(3);
  random.Shuffle(pieces);
  ExpectAlike(FitStrengths(15, pieces, 3), fit, 0);

  const std::vector<Strength> backwards(fit.rbegin(), fit.rend());
  ExpectAlike(FitStrengths(15, pieces, 3, backwards), fit, 1e-6);
  ExpectAlike(FitStrengths(15, pieces, 3, {{6000}, {NAN}, {-3000}, {1e300}}),
              fit, 1e-6);
}

TEST(BradleyTerry, AnOldAndAFreshCopyOfABotGetTheSameRating) {
  constexpr int kRuns = 40;
  constexpr int kOld = 5;
  double mean_gap = 0;
  for (int run = 0; run < kRuns; ++run) {
    // The old copy earns its record as the best of a field, which then
    // improves.
    League league(EvenlySpread(6, 400), run);
    league.PlayByLobby(1000);
    for (const double rating : {1800, 1900, 2000}) league.Join(rating);
    const int fresh = league.Join(1700);
    league.PlayByLobby(1000);
    const std::vector<Strength>& fit = league.Refit();
    mean_gap += (fit[fresh].rating - fit[kOld].rating) / kRuns;
  }
  EXPECT_NEAR(mean_gap, 0, 8);
}

}  // namespace
}  // namespace botarena
