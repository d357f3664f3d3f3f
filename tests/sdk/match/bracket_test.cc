// Every format of tournament, played out in memory.
#include "sdk/stats/bracket.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <set>

#include "absl/strings/str_cat.h"
#include "sdk/base/random.h"

namespace botarena::test {
namespace {

using Format = BracketRules::Format;
using ::testing::ElementsAre;

// Plays whatever is due, until nothing is.
Bracket PlayOut(const BracketRules& rules,
                const std::function<double(int entrant)>& merit) {
  LegResults results;
  while (true) {
    const Bracket bracket = DrawBracket(rules, results);
    const size_t before = results.size();
    for (const Stage& stage : bracket.stages) {
      for (const Heat& heat : stage.heats) {
        for (const Leg& leg : heat.legs) {
          if (leg.is_played) continue;
          for (const int entrant : leg.seats)
            results[leg.id].push_back({merit(entrant)});
        }
      }
    }
    if (results.size() == before || results.size() > 100'000) return bracket;
  }
}

void ExpectSoundHeat(const BracketRules& rules, const Heat& heat) {
  std::set<std::tuple<int, int, int>> level_entrant_seat;
  for (const Leg& leg : heat.legs) {
    ASSERT_EQ(leg.seats.size(), std::max(rules.seats, 2));
    for (const Heat::Player& player : heat.players) {
      ASSERT_EQ(std::ranges::count(leg.seats, player.entrant), 1);
      level_entrant_seat.emplace(
          leg.id.level, player.entrant,
          std::ranges::find(leg.seats, player.entrant) - leg.seats.begin());
    }
  }
  // Each level is played from every seat.
  EXPECT_EQ(heat.legs.size() % rules.seats, 0);
  EXPECT_EQ(level_entrant_seat.size(), heat.legs.size() * heat.players.size());
}

void ExpectSound(const BracketRules& rules, const Bracket& bracket) {
  ASSERT_TRUE(bracket.is_finished);
  std::set<std::pair<int, int>> met;
  std::vector<int> losses(rules.entrants);
  for (const Stage& stage : bracket.stages) {
    std::set<int> playing;
    for (const Heat& heat : stage.heats) {
      ExpectSoundHeat(rules, heat);
      for (const Heat::Player& player : heat.players) {
        ASSERT_TRUE(playing.insert(player.entrant).second);
        losses[player.entrant] += !player.has_won;
        for (const Heat::Player& other : heat.players)
          met.emplace(player.entrant, other.entrant);
      }
    }
  }
  std::set<int> placed;
  for (const Bracket::Place& place : bracket.places) {
    placed.insert(place.entrant);
    EXPECT_GT(place.legs, 0);
    EXPECT_EQ(place.rank == 1, placed.size() == 1);
    const int lives = rules.format == Format::kKnockout         ? 1
                      : rules.format == Format::kDoubleKnockout ? 2
                                                                : 0;
    if (lives > 0) {
      EXPECT_EQ(losses[place.entrant] == lives, place.rank > 1);
    }
  }
  EXPECT_EQ(placed.size(), rules.entrants);
  EXPECT_EQ(bracket.places.size(), rules.entrants);
  if (rules.format == Format::kRoundRobin) {
    EXPECT_EQ(met.size(), rules.entrants * rules.entrants);
  }
}

class Brackets : public ::testing::TestWithParam<Format> {};

TEST_P(Brackets, EndWithEveryonePlacedAndTheBestFirst) {
  Random random(20);
  for (int entrants = 2; entrants <= 40; ++entrants) {
    for (int seats = 1; seats <= 4; ++seats) {
      SCOPED_TRACE(absl::StrCat(entrants, " entrants, ", seats, " seats"));
      const BracketRules rules = {GetParam(), entrants, seats,
                                  random.Between(1, entrants < 12 ? 3 : 1)};
      // The others often tie, and a stand-in beats them all.
      const int best = random.Below(entrants);
      const Bracket bracket = PlayOut(rules, [&](int entrant) {
        return entrant == kStandIn ? 9 : entrant == best ? 5 : random.Below(3);
      });
      ExpectSound(rules, bracket);
      EXPECT_EQ(bracket.places[0].entrant, best);
    }
  }
}

TEST_P(Brackets, EndEvenIfEveryMatchIsATie) {
  for (const int seats : {2, 3, 5, 8}) {
    const BracketRules rules = {GetParam(), 19, seats};
    const Bracket bracket = PlayOut(rules, [](int) { return 0; });
    ExpectSound(rules, bracket);
    EXPECT_EQ(bracket.places[0].entrant, 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, Brackets,
                         ::testing::Values(Format::kKnockout,
                                           Format::kDoubleKnockout,
                                           Format::kRoundRobin,
                                           Format::kSwiss));

std::vector<std::string> HeatsOf(const Stage& stage) {
  std::vector<std::string> heats;
  for (const Heat& heat : stage.heats) {
    heats.emplace_back();
    for (const Heat::Player& player : heat.players)
      absl::StrAppend(&heats.back(), heats.back().empty() ? "" : "-",
                      player.entrant + 1);
  }
  return heats;
}

TEST(Knockout, GivesTheByesToTheTopSeedsAndKeepsThemApart) {
  const Bracket bracket = PlayOut({Format::kKnockout, 13, 2, 3},
                                  [](int entrant) { return -entrant; });
  EXPECT_THAT(
      HeatsOf(bracket.stages[0]),
      ElementsAre("1", "8-9", "4-13", "5-12", "2", "7-10", "3", "6-11"));
  EXPECT_THAT(HeatsOf(bracket.stages[2]), ElementsAre("1-4", "2-3"));
  EXPECT_EQ(bracket.stages[3].name, "Final");
  // Two levels of three have settled it.
  EXPECT_EQ(bracket.stages[3].heats[0].legs.size(), 4);
  EXPECT_EQ(bracket.places[3].rank, 3);
  EXPECT_EQ(bracket.places[12].rank, 9);
}

TEST(Knockout, PlaysATieOff) {
  int runs = 0;
  // The lower seed wins only the third level.
  const Bracket bracket =
      PlayOut({Format::kKnockout, 2, 2, 1},
              [&](int entrant) { return ++runs > 8 ? entrant : 0; });
  EXPECT_EQ(bracket.stages[0].heats[0].legs.size(), 6);
  EXPECT_EQ(bracket.places[0].entrant, 1);
}

TEST(Swiss, RepeatsNoPairingInALargeField) {
  Random random(3);
  std::set<std::string> pairings;
  for (const Stage& stage : PlayOut({Format::kSwiss, 33, 2}, [&](int) {
                              return random.Fraction();
                            }).stages) {
    if (stage.name.starts_with("Play-off")) break;
    for (const std::string& heat : HeatsOf(stage))
      EXPECT_TRUE(pairings.insert(heat).second) << heat;
  }
  EXPECT_EQ(pairings.size(), 7 * 17);
}

}  // namespace
}  // namespace botarena::test
