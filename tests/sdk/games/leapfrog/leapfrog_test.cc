#include <gmock/gmock.h>

#include <map>
#include <queue>
#include <set>

#include "sdk/games/leapfrog/files.h"
#include "sdk/games/leapfrog/players/solver.h"
#include "sdk/games/players.h"
#include "sdk/match/local_match.h"
#include "sdk/match/par.h"
#include "tests/support/fixtures.h"

namespace botarena::leapfrog {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::HasSubstr;

Level Teams(int left, int right) {
  return test::SeededLevel(
      "leapfrog", 1,
      {{"left", std::to_string(left)}, {"right", std::to_string(right)}});
}

v1::SeatResult Verify(const Level& level, const std::string& moves) {
  return PlayScript(level, "file", Must(ReadStones(moves)))
      .record.seats(0)
      .result();
}

v1::Par ParOf(const Level& level) {
  return Must(ComputePar(level, PlayersOf(*level.game))).par;
}

// The rules again, as rewritings of the row.
std::vector<std::string> RowsAfter(const std::string& row) {
  std::vector<std::string> rows;
  for (const auto& [from, to] : std::map<std::string, std::string>{
           {">_", "_>"}, {"_<", "<_"}, {"><_", "_<>"}, {"_><", "<>_"}}) {
    if (const size_t at = row.find(from); at != row.npos) {
      rows.push_back(std::string(row).replace(at, from.size(), to));
    }
  }
  return rows;
}

std::optional<int> SearchBreadthFirst(const std::string& start) {
  std::string goal = start;
  std::ranges::sort(goal, {},
                    [](char c) { return std::string("<_>").find(c); });
  std::map<std::string, int> depth = {{start, 0}};
  for (std::queue<std::string> rows({start}); !rows.empty(); rows.pop()) {
    if (rows.front() == goal) return depth[goal];
    for (const std::string& next : RowsAfter(rows.front())) {
      if (depth.emplace(next, depth[rows.front()] + 1).second) rows.push(next);
    }
  }
  return std::nullopt;
}

// Judges every move from every solvable river that follows from `river`.
void ExpectAgreementFrom(const River& river, std::set<std::string>& seen) {
  std::vector<std::string> rows;
  for (const int stone : river.LegalMoves()) {
    const River next = river.After(stone);
    rows.push_back(next.stones());
    if (!seen.insert(next.stones()).second) continue;
    const bool solvable = SearchBreadthFirst(next.stones()).has_value();
    EXPECT_EQ(CanBeSolved(next), solvable) << next.stones();
    if (solvable) ExpectAgreementFrom(next, seen);
  }
  EXPECT_THAT(rows,
              ::testing::UnorderedElementsAreArray(RowsAfter(river.stones())));
}

TEST(Leapfrog, ThreeToSixASideTakeTheKnownCounts) {
  for (const auto& [frogs, moves] :
       std::map<int, int>{{3, 15}, {4, 24}, {5, 35}, {6, 48}}) {
    const v1::Par par = ParOf(Teams(frogs, frogs));
    EXPECT_EQ(par.score(), moves);
    EXPECT_TRUE(par.optimal());
  }
}

TEST(Leapfrog, TheSolverAgreesWithBreadthFirstSearch) {
  for (int left = 1; left <= 7; ++left) {
    for (int right = 1; right <= 7; ++right) {
      const River river(left, right);
      EXPECT_EQ(ParOf(Teams(left, right)).score(),
                SearchBreadthFirst(river.stones()));
      std::set<std::string> seen;
      ExpectAgreementFrom(river, seen);
    }
  }
}

TEST(Leapfrog, TheLargestTeamsAreSolved) {
  EXPECT_EQ(ParOf(Teams(kMaxTeam, kMaxTeam)).score(), 90'600);
  EXPECT_EQ(ParOf(Teams(1, kMaxTeam)).score(), 601);
}

TEST(Leapfrog, OnlyTheLadderLetsTheSeedPickTheSizes) {
  std::set<std::string> by_default;
  std::set<std::string> on_ladder;
  for (int seed = 0; seed < 20; ++seed) {
    const Level level = test::SeededLevel("leapfrog", seed);
    by_default.insert(SoloState<River>::RulesOf(*level.start).stones());
    const Level ranked = test::SeededLevel(
        "leapfrog", seed, level.game->facts().ladders[0].options);
    on_ladder.insert(SoloState<River>::RulesOf(*ranked.start).stones());
  }
  EXPECT_THAT(by_default, ::testing::ElementsAre(">>>_<<<"));
  EXPECT_GT(on_ladder.size(), 12);
}

TEST(Leapfrog, AnIllegalMoveSaysWhy) {
  for (const auto& [moves, reason] : std::map<std::string, std::string>{
           {"0", "there is no stone 0; they are 1 to 7"},
           {"2147483647", "there is no stone 2147483647; they are 1 to 7"},
           {"4", "stone 4 is empty"},
           {"1", "the frog on stone 1 is too far from the empty stone"},
           {"2", "the frog on stone 2 cannot jump over its own team"},
           {"3 4", "the frog on stone 4 cannot move backward"}}) {
    const v1::SeatResult result = Verify(Teams(3, 3), moves);
    EXPECT_EQ(result.outcome(), v1::OUTCOME_ILLEGAL_MOVE) << moves;
    EXPECT_EQ(result.reason(), reason);
  }
}

TEST(Leapfrog, TheAnalysisNamesTheFirstFatalMove) {
  const Level level = Teams(3, 3);
  EXPECT_EQ(Verify(level, "3 2 1").reason(), "no frog can move");
  const auto analyse = [&](const std::string& moves) {
    return Must(
        PlayersOf(*level.game).analyse(*level.start, Must(ReadStones(moves))));
  };
  const std::vector<Mistake> mistakes = analyse("3 2 1");
  ASSERT_EQ(mistakes.size(), 1);
  EXPECT_EQ(mistakes[0].frame, 2);
  EXPECT_EQ(mistakes[0].best_before, 15);
  EXPECT_EQ(mistakes[0].best_after, std::nullopt);
  EXPECT_EQ(mistakes[0].better.leapfrog().stone(), 5);
  EXPECT_EQ(analyse("3 5 5").at(0).frame, 3);
  EXPECT_TRUE(analyse("3 5 6 4 2 1 3 5 7 6 4 2 3 5 4 1").empty());
}

TEST(Leapfrog, FilesReadAsPeopleTypeThem) {
  EXPECT_EQ(Must(ReadRiver("\uFEFF\r\n > > _ < \r\n\r\n")).stones(), ">>_<");
  EXPECT_EQ(Verify(Teams(1, 1), "\uFEFF1,\r\n\t3 ,2\n\n").score(), 3);
}

TEST(Leapfrog, BadFilesAreRefusedWithThePlace) {
  for (const auto& [file, error] : std::map<std::string, std::string>{
           {" \n", "the file is empty"},
           {">><<", "line 1, column 3: '<' is out of place"},
           {">__<", "line 1, column 3: '_' is out of place"},
           {"\n>_<>", "line 2, column 4: '>' is out of place"},
           {">>_", "the row ends early"},
           {">_<\n>_<", "line 2, column 1: a second row"},
           {std::string(301, '>') + "_<", "the limit of 300 frogs"}}) {
    EXPECT_THAT(ErrorOf(ReadRiver(file)), HasSubstr(error));
  }
  EXPECT_EQ(ErrorOf(ReadStones("3 5\n6 x")),
            "line 2, column 3: \"x\" is not the number of a stone");
}

}  // namespace
}  // namespace botarena::leapfrog
