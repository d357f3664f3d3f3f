// The queue's policies, without an engine.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "server/scheduling/backlog.h"
#include "server/scheduling/closing_round.h"
#include "server/scheduling/fair_shares.h"

namespace botarena::server {
namespace {

using namespace std::chrono_literals;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Pair;
using ::testing::SizeIs;

constexpr int64_t kFiller = 99;

std::vector<Fixture> Draw(int entrants, int seats, int matches) {
  std::vector<int64_t> ids;
  for (int id = 1; id <= entrants; ++id) ids.push_back(id);
  int64_t seed = 0;
  return DrawFixtures(ids, seats, matches, kFiller, [&] { return ++seed; });
}

TEST(ClosingRound, GivesEveryEntrantTheSameSeeds) {
  std::map<int64_t, std::multiset<int64_t>> seeds;
  for (const Fixture& fixture : Draw(5, 1, 3)) {
    seeds[fixture.version_ids.at(0)].insert(fixture.seed);
  }
  EXPECT_THAT(seeds, SizeIs(5));
  EXPECT_THAT(seeds, Each(Pair(testing::_, ElementsAre(1, 2, 3))));
}

TEST(ClosingRound, GivesEveryEntrantEverySeatEquallyOften) {
  for (int entrants = 1; entrants <= 11; ++entrants) {
    std::map<std::pair<int64_t, int>, int> sittings;
    std::set<int64_t> seeds;
    for (const Fixture& fixture : Draw(entrants, 3, 10)) {
      EXPECT_TRUE(seeds.insert(fixture.seed).second);
      for (int seat = 0; seat < 3; ++seat) {
        const int64_t id = fixture.version_ids.at(seat);
        if (id == kFiller) continue;
        EXPECT_EQ(std::ranges::count(fixture.version_ids, id), 1);
        ++sittings[{id, seat}];
      }
      EXPECT_EQ(std::ranges::count(fixture.version_ids, kFiller),
                std::max(0, 3 - entrants));
    }
    EXPECT_THAT(sittings, SizeIs(3 * entrants));
    EXPECT_THAT(sittings, Each(Pair(testing::_, 4))) << entrants;
  }
}

constexpr int64_t kLatecomer = 1000;

// The rivals are 1 to `count`, and a higher one is better.
std::vector<Fixture> DrawLate(int count, int seats, int matches) {
  std::vector<int64_t> ids;
  std::vector<RatedVersion> versions;
  for (int id = 1; id <= count; ++id) {
    ids.push_back(id);
    RatedVersion& version = versions.emplace_back();
    version.id = id;
    version.standing.set_bot(std::to_string(id));
    version.standing.set_rating(id);
  }
  return DrawForLatecomer(kLatecomer, ids, Standings({}, versions, {}), seats,
                          matches, kFiller, [] { return 1; });
}

std::map<int64_t, int> CountMatches(const std::vector<Fixture>& fixtures) {
  std::map<int64_t, int> counts;
  for (const Fixture& fixture : fixtures) {
    for (const int64_t id : fixture.version_ids) ++counts[id];
  }
  return counts;
}

TEST(Latecomer, MeetsEveryRivalOfASmallFieldEquallyOften) {
  EXPECT_THAT(CountMatches(DrawLate(2, 2, 4)),
              ElementsAre(Pair(1, 2), Pair(2, 2), Pair(kLatecomer, 4)));
  EXPECT_THAT(
      CountMatches(DrawLate(3, 3, 8)),
      ElementsAre(Pair(1, 6), Pair(2, 6), Pair(3, 6), Pair(kLatecomer, 9)));
  EXPECT_THAT(CountMatches(DrawLate(1, 3, 3)),
              ElementsAre(Pair(1, 3), Pair(kFiller, 3), Pair(kLatecomer, 3)));
}

TEST(Latecomer, MeetsTheLeaderAndTheWholeRangeOfALargeField) {
  EXPECT_THAT(CountMatches(DrawLate(80, 2, 8)),
              ElementsAre(Pair(20, 2), Pair(40, 2), Pair(60, 2), Pair(80, 2),
                          Pair(kLatecomer, 8)));
}

TEST(Latecomer, AndEachOfItsRivalsTakeEverySeatEquallyOften) {
  constexpr int kSeats = 4;
  for (int rivals = kSeats - 1; rivals <= 20; ++rivals) {
    const std::vector<Fixture> fixtures = DrawLate(rivals, kSeats, 15);
    std::map<std::pair<int64_t, int>, int> sittings;
    for (const Fixture& fixture : fixtures) {
      for (int seat = 0; seat < kSeats; ++seat) {
        const int64_t id = fixture.version_ids.at(seat);
        EXPECT_EQ(std::ranges::count(fixture.version_ids, id), 1);
        ++sittings[{id, seat}];
      }
    }
    const std::map<int64_t, int> counts = CountMatches(fixtures);
    EXPECT_EQ(counts.at(kLatecomer), 16);
    for (const auto& [place, times] : sittings) {
      EXPECT_EQ(times * kSeats, counts.at(place.first)) << rivals;
    }
  }
}

TEST(Need, FallsFromFirstMatchesToNone) {
  constexpr int kMost = 200;
  const ActiveUpload wide = {.rated = 20, .width = 2, .separation = 0.1};
  EXPECT_EQ(NeedOf({}, 11, kMost), Need::kFirstMatches);
  EXPECT_EQ(NeedOf(wide, 20, kMost), Need::kNarrowInterval);
  EXPECT_EQ(NeedOf({.rated = 20, .width = 0.9, .separation = 0.5}, 20, kMost),
            Need::kClearOrder);
  EXPECT_EQ(NeedOf({.rated = 20, .width = 0.9, .separation = 1.1}, 20, kMost),
            Need::kNone);
  EXPECT_EQ(NeedOf(wide, 26, kMost), Need::kNone) << "its rating is behind";
  EXPECT_EQ(NeedOf(wide, 20, 20), Need::kNone);
}

TEST(Need, LooksAtTheNearestEntrantAndNotAtTheHouse) {
  std::vector<RatedVersion> versions;
  std::vector<ActiveUpload> uploads;
  for (const double rating : {1000, 1500, 1510, 1005}) {
    RatedVersion& version = versions.emplace_back();
    version.id = std::ssize(versions);
    v1::Standing& standing = version.standing;
    standing.set_bot(std::to_string(rating));
    standing.set_entry(rating == 1005 ? v1::ENTRY_HOUSE : v1::ENTRY_UPLOAD);
    standing.set_matches(50);
    standing.set_rating(rating);
    standing.set_low(rating - 50);
    standing.set_high(rating + 50);
    uploads.emplace_back().bot.entrant.version_id = version.id;
  }
  MeasureUncertainty(Standings({}, versions, {}), v1::SCALE_ELO, uploads);
  EXPECT_EQ(NeedOf(uploads[0], 50, 200), Need::kNone);
  EXPECT_EQ(NeedOf(uploads[1], 50, 200), Need::kClearOrder);
  EXPECT_EQ(NeedOf(uploads[2], 50, 200), Need::kClearOrder);
}

TEST(Need, MakesUpForMatchesThatHadNoPar) {
  EXPECT_EQ(NeedOf({.rated = 7, .without_par = 5}, 12, 200),
            Need::kFirstMatches);
  EXPECT_EQ(NeedOf({.without_par = 200}, 200, 200), Need::kNone);
}

TEST(Tools, AreTheHostsProgramsThatCommandsBeginWith) {
  const auto tools = [](const char* build, const char* run) {
    work::Recipe recipe;
    recipe.set_build(build);
    recipe.set_run(run);
    return ToolsToBuild(recipe);
  };
  EXPECT_THAT(tools("\njavac *.java &&\nfind .", "java Main"),
              ElementsAre("javac", "java"));
  EXPECT_THAT(tools("/usr/bin/python3 -m x", "/usr/bin/python3 a.py"),
              ElementsAre("/usr/bin/python3"));
  EXPECT_THAT(tools("g++ a.cc", "./bot"), ElementsAre("g++"));
  for (const char* build : {"", "cd src && make", "CC=cc make", "./build.sh",
                            "(make)", "clang a.c || cc a.c", "/bot/make"}) {
    EXPECT_THAT(tools(build, "'./a b'"), SizeIs(0)) << build;
  }
}

TEST(FairShares, AnAccountSavesNothingUpWhileItIsAway) {
  FairShares shares;
  shares.Charge(1, 1h);
  shares.CatchUp(shares.Served(1));
  shares.Charge(2, 1s);
  EXPECT_LT(shares.Turn(1, Need::kClearOrder),
            shares.Turn(2, Need::kClearOrder));
}

TEST(FairShares, NewVersionsGoFirstButCannotStarveOthers) {
  FairShares shares;
  shares.Charge(1, 30s);
  EXPECT_LT(shares.Turn(1, Need::kFirstMatches),
            shares.Turn(2, Need::kClearOrder));
  shares.Charge(1, 2min);
  EXPECT_GT(shares.Turn(1, Need::kFirstMatches),
            shares.Turn(2, Need::kClearOrder));
}

}  // namespace
}  // namespace botarena::server
