#include "sdk/stats/pairing.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sdk/stats/seating.h"
#include "tests/support/league.h"

namespace botarena {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

// How often each candidate sits at 1,000 tables.
std::vector<int> Appearances(const std::vector<Candidate>& candidates,
                             int seats) {
  Random random(1);
  std::vector<int> counts(candidates.size());
  for (int i = 0; i < 1000; ++i) {
    for (const int index : ChooseTable(candidates, seats, nullptr, random)) {
      ++counts[index];
    }
  }
  return counts;
}

TEST(ChooseTable, SeatsWhoeverHasWaitedLongestHoweverFarOff) {
  EXPECT_EQ(
      Appearances({{1500, 30}, {1e6, 0, 1}, {1500, 30}, {1500, 30}}, 3)[1],
      1000);
}

TEST(ChooseTable, PrefersCloseAndUncertainOpponents) {
  const auto counts =
      Appearances({{1500, 30, 1}, {1550, 30}, {2100, 30}, {1550, 90}}, 2);
  EXPECT_GT(counts[1], 3 * counts[2]);
  EXPECT_GT(counts[3], 3 * counts[1]);
}

TEST(ChooseTable, TheRunnerUpMeetsADistantLeader) {
  std::vector<Candidate> field = {{2600, 30}, {1600, 30, 1}};
  for (int i = 0; i < 20; ++i) field.push_back({1590.0 - i, 30});
  EXPECT_NEAR(Appearances(field, 2)[0], 500, 60);
  EXPECT_EQ(Appearances(field, 3)[0], 1000);
}

TEST(ChooseTable, AnUncertainPlayerMeetsAnyoneUnlessItLeads) {
  const auto meets_the_weakest = [](double rating, double deviation) {
    return Appearances(
        {{-2000, 30}, {1400, 30}, {1600, 30}, {rating, deviation, 1}}, 2)[0];
  };
  EXPECT_NEAR(meets_the_weakest(1500, 500), 333, 50);
  EXPECT_LT(meets_the_weakest(1500, 30), 20);
  EXPECT_LT(meets_the_weakest(1700, 500), 20);
}

TEST(ChooseTable, IntervalsHoldTheTruthAfterADozenMatches) {
  constexpr int kPlayers = 40;
  constexpr int kRuns = 60;
  for (const auto& [seats, least] : {std::pair(3, 0.925), {2, 0.88}}) {
    double coverage = 0;
    for (int run = 0; run < kRuns; ++run) {
      test::League league(test::EvenlySpread(kPlayers, 600), run, seats);
      league.PlayByLobby(12 * kPlayers / seats);
      coverage += league.Coverage() / kRuns;
    }
    EXPECT_GT(coverage, least) << seats;
  }
}

TEST(ChooseTable, TreatsEqualsAlikeWhereverTheyAreListed) {
  for (const double deviation : {0, 50}) {
    for (const int count : Appearances({6, {1500, deviation}}, 3)) {
      EXPECT_NEAR(count, 500, 60);
    }
  }
}

TEST(ChooseTable, HonoursWhoMayMeetWithLinearWork) {
  Random random(2);
  const std::vector<Candidate> field(300);
  for (const int accounts : {1, 2, 3, 50}) {
    int questions = 0;
    const auto may_meet = [&](int a, int b) {
      ++questions;
      return a % accounts != b % accounts;
    };
    std::set<int> seated;
    const std::vector<int> table = ChooseTable(field, 3, may_meet, random);
    for (const int index : table) seated.insert(index % accounts);
    EXPECT_EQ(table.size(), std::min(accounts, 3));
    EXPECT_EQ(seated.size(), table.size());
    EXPECT_LT(questions, 2 * field.size());
  }
}

TEST(ChooseTable, SeatsAsManyAsThereAre) {
  Random random(3);
  EXPECT_THAT(ChooseTable({}, 3, nullptr, random), ElementsAre());
  EXPECT_THAT(ChooseTable(std::vector<Candidate>(2), 3, nullptr, random),
              UnorderedElementsAre(0, 1));
}

TEST(ChooseTable, OrdersAWideFieldBetterThanChanceDoes) {
  int by_lobby = 0;
  int at_random = 0;
  for (int run = 0; run < 30; ++run) {
    test::League league(test::EvenlySpread(40, 2000), run);
    test::League other = league;
    league.PlayByLobby(800);
    other.PlayAtRandom(800);
    by_lobby += league.Inversions();
    at_random += other.Inversions();
  }
  EXPECT_LT(by_lobby, 0.85 * at_random);
}

TEST(SeatBalancer, ATableThatStaysTogetherTakesTurnsExactly) {
  Random random(4);
  SeatBalancer rotation;
  for (int cycle = 0; cycle < 20; ++cycle) {
    std::array<std::vector<int>, 3> sitters;
    for (int match = 0; match < 3; ++match) {
      const std::vector<int> order = rotation.Assign({7, 8, 9}, random);
      for (int seat = 0; seat < 3; ++seat) sitters[seat].push_back(order[seat]);
    }
    EXPECT_THAT(sitters, Each(UnorderedElementsAre(0, 1, 2)));
  }
}

TEST(SeatBalancer, KeepsCountsEvenAsTablesChange) {
  Random random(5);
  SeatBalancer rotation;
  std::vector<int64_t> players = {0, 0, 1, 2, 3, 4, 5, 6};
  std::array<std::array<int, 3>, 7> counts = {};
  for (int match = 0; match < 3000; ++match) {
    random.Shuffle(players);
    const auto order = rotation.Assign({players.data(), 3}, random);
    for (int seat = 0; seat < 3; ++seat) ++counts[players[order[seat]]][seat];
  }
  for (const auto& own : counts) {
    EXPECT_LE(std::ranges::max(own) - std::ranges::min(own), 4);
  }
}

TEST(SeatBalancer, SeatsNewcomersInEveryOrderAlike) {
  Random random(6);
  SeatBalancer rotation;
  std::map<std::vector<int>, int> orders;
  for (int match = 0; match < 3000; ++match) {
    ++orders[rotation.Assign({1, 2, 3}, random)];
    for (const int player : {1, 2, 3}) rotation.Forget(player);
  }
  EXPECT_EQ(orders.size(), 6);
  for (const auto& [order, count] : orders) EXPECT_NEAR(count, 500, 70);
}

TEST(SeatBalancer, AnUnfairSeatFavoursNobody) {
  test::League league(test::EvenlySpread(3, 0), 7);
  league.FavourFirstSeat(400);
  league.PlayByLobby(3000);
  for (const Strength& strength : league.Refit()) {
    EXPECT_NEAR(strength.rating, kCentreRating, 10);
  }
}

}  // namespace
}  // namespace botarena
