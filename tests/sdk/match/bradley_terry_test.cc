#include "sdk/stats/bradley_terry.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "sdk/stats/precision_matrix.h"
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

// The log-posterior of two players who are `lead` points apart.
double LogPosterior(const PairTotal& total, double lead) {
  return -total.wins * std::log1p(std::exp(-lead / kEloPerLogit)) -
         total.losses * std::log1p(std::exp(lead / kEloPerLogit)) -
         std::pow(lead / 2 / kPriorDeviation, 2);
}

TEST(BradleyTerry, AnIntervalEndsWhereTheLikelihoodHasDroppedByChiSquared) {
  for (const int wins : {1, 3, 12, 100, 5000}) {
    for (const int losses : {0, 1, 10, 1000}) {
      const PairTotal total = {0, 1, wins, 0, losses};
      const Strength fit = FitStrengths(2, {total}, 2)[0];
      const auto at = [&](double rating) {
        return LogPosterior(total, 2 * (rating - kCentreRating));
      };
      EXPECT_NEAR(at(fit.rating) - at(fit.low), 3.8415 / 2, 0.001)
          << wins << " to " << losses;
      EXPECT_NEAR(at(fit.rating) - at(fit.high), 3.8415 / 2, 0.001)
          << wins << " to " << losses;
    }
  }
}

// The players whose interval begins above that of `player`.
int64_t AheadOf(int player, const std::vector<Strength>& fit) {
  return std::ranges::count_if(
      fit, [&](const Strength& other) { return other.low > fit[player].low; });
}

TEST(BradleyTerry, TwoBotsThatLoseOnlyToEachOtherLeadTheRest) {
  for (int run = 0; run < 20; ++run) {
    League league(EvenlySpread(10, 400), run);
    const int one = league.Join(6000);
    const int other = league.Join(6000);
    league.PlayInCircles(12);
    for (int match = 0; match < 30; ++match) league.Play({one, other});
    const std::vector<Strength>& fit = league.Refit();
    EXPECT_EQ(AheadOf(one, fit) + AheadOf(other, fit), 1) << run;
  }
}

TEST(BradleyTerry, AFurtherWinOrAWinInPlaceOfALossCostsNoPlace) {
  constexpr int kPlayers = 20;
  for (int run = 0; run < 10; ++run) {
    League league(EvenlySpread(kPlayers, 1000), run);
    league.PlayInCircles(12);
    const std::vector<Strength> before = league.Refit();
    std::vector<PairTotal> totals = league.Totals();
    for (PairTotal& total : totals) {
      // `second` is the stronger, and may come to be unbeaten.
      if (total.wins == 0) continue;
      const PairTotal played = total;
      ++total.losses;
      for (const int wins : {played.wins, played.wins - 1}) {
        total.wins = wins;
        EXPECT_LE(
            AheadOf(total.second, FitStrengths(kPlayers, totals, 3, before)),
            AheadOf(total.second, before))
            << run;
      }
      total = played;
    }
  }
}

TEST(BradleyTerry, LopsidedBotsDoNotWidenTheOthersIntervals) {
  constexpr int kOrdinary = 4;
  for (const std::vector<double>& lopsided : {std::vector<double>{-5000},
                                              {8000},
                                              {-5000, 8000},
                                              {-5000, -5000},
                                              {8000, 8000}}) {
    League league(EvenlySpread(kOrdinary, 150), 1);
    league.PlayInCircles(100);
    const std::vector<Strength> alone = league.Refit();
    for (const double rating : lopsided) league.Join(rating);
    league.PlayInCircles(70);
    const std::vector<Strength>& fit = league.Refit();
    for (int i = 0; i < kOrdinary; ++i) {
      EXPECT_LT(fit[i].deviation(), alone[i].deviation())
          << lopsided.size() << " from " << lopsided[0];
    }
  }
}

TEST(BradleyTerry, AChampionIsFirstByRatingAndByTheLowEnd) {
  using Draw = test::ChampionTrial::Draw;
  struct Case {
    test::ChampionTrial trial;
    int runs;
  };
  for (const auto& [trial, runs] : std::vector<Case>{
           {{.entrants = 30, .matches_each = 12}, 100},
           {{.entrants = 30, .matches_each = 30}, 40},
           {{.entrants = 30, .matches_each = 99}, 40},
           {{.entrants = 120, .matches_each = 12}, 40},
           {{.entrants = 120, .matches_each = 30}, 20},
           {{.entrants = 120, .matches_each = 99}, 20},
           {{.entrants = 30, .matches_each = 12, .lead = 2000}, 40},
           {{.entrants = 30, .matches_each = 99, .spread = 2000}, 40},
           {{.entrants = 30, .matches_each = 12, .spread = 2000}, 100},
           {{.entrants = 120, .matches_each = 12, .spread = 1000}, 40},
           {{.entrants = 120, .matches_each = 12, .spread = 2000}, 60},
           {{.entrants = 30, .matches_each = 12, .spread = 2000, .seats = 2},
            100},
           {{.entrants = 120, .matches_each = 30, .spread = 2000, .seats = 2},
            40},
           {{.entrants = 30,
           .matches_each = 12,
           .spread = 1000,
           .draw = Draw::kLobby},
            100},
           {{.entrants = 30, .matches_each = 30, .seats = 2}, 40},
           {{.entrants = 30, .matches_each = 30, .draw = Draw::kLobby}, 40}}) {
    SCOPED_TRACE(testing::Message()
                 << trial.entrants << " over " << trial.spread << " with "
                 << trial.matches_each << " of " << trial.seats << " seats");
    const test::ChampionResults results = RunChampionTrial(trial, runs);
    EXPECT_GE(results.first_by_rating, 0.95);
    EXPECT_GE(results.first_by_low, 0.95);
    EXPECT_GT(results.coverage, 0.925);
    // With few results, a wide field's intervals err on the safe side.
    EXPECT_LT(results.coverage, trial.spread < 2000 ? 0.975 : 0.985);
  }
}

TEST(BradleyTerry, MirroredResultsGiveTheSameStandingToTheHundredth) {
  for (const int half : {7, int{stats::PrecisionMatrix::kMaxGroups} + 101}) {
    League league(EvenlySpread(half, 1000), 4);
    league.PlayInCircles(9);
    // Each player has a twin, counted from the other end, who has beaten it
    // once and lost once.
    const auto twin = [&](int player) { return 2 * half - 1 - player; };
    std::vector<PairTotal> totals = league.Totals();
    for (const PairTotal& total : league.Totals()) {
      totals.push_back({twin(total.first), twin(total.second), total.wins,
                        total.ties, total.losses});
    }
    for (int i = 0; i < half; ++i) totals.push_back({i, twin(i), 1, 0, 1});
    // The warm start knows only one of each pair.
    const auto fit = FitStrengths(2 * half, totals, 3, league.Refit());
    for (int i = 0; i < half; ++i) {
      for (const auto part :
           {&Strength::rating, &Strength::low, &Strength::high}) {
        EXPECT_EQ(std::round(100 * fit[i].*part),
                  std::round(100 * fit[twin(i)].*part))
            << i;
      }
    }
  }
}

// The figures are those of release 0.1.0. The larger field is fitted in groups.
TEST(BradleyTerry, TheFirstReleasesStandingsCanBeComputedAgain) {
  for (const auto& [players, first, last] :
       {std::tuple(5, Strength{822.236672, 84.146470, 1560.326873},
                   Strength{1939.203509, 1551.963904, 2326.443114}),
        {700,
         {620.120906, -194.977352, 1435.219163},
         {2073.544666, 1476.624185, 2670.465146}}}) {
    League league(EvenlySpread(players, 1000), 1);
    league.PlayInRandomCircles(6);
    const auto fit = FitStrengthsByCurvature(players, league.Totals(), 3);
    ExpectAlike({fit.front(), fit.back()}, {first, last}, 1e-5);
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
  constexpr int kPlayers = 3 * stats::PrecisionMatrix::kMaxGroups;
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
