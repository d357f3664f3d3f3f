#include "sdk/games/cluclu/rules.h"

#include <gmock/gmock.h>

#include "absl/strings/str_join.h"
#include "sdk/games/cluclu/drawing.h"
#include "sdk/games/cluclu/files.h"
#include "sdk/games/cluclu/generator.h"
#include "tests/support/cluclu_cases.h"
#include "tests/support/fixtures.h"

namespace botarena::cluclu {
namespace {

using test::Must;
using test::Played;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

using Edits = std::vector<std::pair<Place, char>>;

// Player 1 starts in (1,1) and player 2 in (3,1). The one ingot is out of the
// way, so that a run goes on.
Stage Yard(const Edits& edits = {}, bool fast = false) {
  Map map = {"###########",  //
             "#. . . . .#",  //
             "# + + + + #",  //
             "#. 1 . 2 .#",  //
             "# + + + + #",  //
             "#. . . . .#",  //
             "# + + + + #",  //
             "#. . . .$.#",  //
             "###########"};
  for (const auto& [place, c] : edits) map[place.line][place.column] = c;
  EXPECT_FALSE(FindFault(map));
  return {"yard", fast, map};
}

// The middle cell (2,1), its gates, and the posts below it.
constexpr Place kMiddle = {5, 3};
constexpr Place kWest = {4, 3};
constexpr Place kEast = {6, 3};
constexpr Place kSouth = {5, 4};
constexpr Place kSouthWest = {4, 4};
constexpr Place kSouthEast = {6, 4};

// "legal", or the outcome, the tick and the reason.
std::string Judge(const Stage& stage, const std::string& first,
                  const std::string& second = ".") {
  const Run run = Played(stage, first + "\n" + second);
  if (!run.over()) return "legal";
  const v1::Outcome outcome = run.End()->outcome;
  return absl::StrCat(outcome == v1::OUTCOME_FINISHED ? "won"
                      : outcome == v1::OUTCOME_LOST   ? "lost"
                                                      : "illegal",
                      " at ", run.ticks(), ": ", run.End()->reason);
}

auto IllegalAt(int tick, const char* cause) {
  return AllOf(StartsWith(absl::StrCat("illegal at ", tick, ":")),
               HasSubstr(cause));
}

Place CellAfter(const Stage& stage, const std::string& letters) {
  EXPECT_EQ(Judge(stage, letters), "legal");
  return Played(stage, letters + "\n.").pose(0).cell;
}

TEST(CluCluRules, Rule1APlayerWaitsOffTheBoardAndOnlyAtFirst) {
  EXPECT_EQ(Judge(Yard(), "...R"), "legal");
  EXPECT_EQ(Judge(Yard(), "RRR", "..."), "legal");
  EXPECT_THAT(Judge(Yard(), "R."), IllegalAt(2, "only before its first move"));
}

TEST(CluCluRules, Rule2ALaunchNeedsAClearGate) {
  for (const char* letter : {"U", "D", "L", "R"}) {
    EXPECT_EQ(Judge(Yard(), letter), "legal");
  }
  for (const char gate : {'#', 'r', 'R'}) {
    EXPECT_THAT(Judge(Yard({{kWest, gate}}), "R"), IllegalAt(1, "clear gate"));
  }
}

TEST(CluCluRules, Rule3StraightCrossesOpenIngotAndTunnelGates) {
  EXPECT_EQ(CellAfter(Yard({{kEast, '$'}}), "RRR"), Place::OfCell(4, 1));
  const Stage tunnel = Yard({{{0, 3}, '~'}, {{10, 3}, '~'}});
  EXPECT_EQ(CellAfter(tunnel, "LL"), Place::OfCell(4, 1));
  EXPECT_EQ(CellAfter(tunnel, "RRRR"), Place::OfCell(0, 1));
}

TEST(CluCluRules, Rule4ABounceTakesTwoTicksAndRevealsRubber) {
  for (const char gate : {'#', 'r', 'R'}) {
    const Stage stage = Yard({{kEast, gate}});
    EXPECT_EQ(CellAfter(stage, "RR"), kMiddle);
    EXPECT_EQ(CellAfter(stage, "RRL"), stage.start(0));
    EXPECT_EQ(Played(stage, "R\n.").revealed(), 0);
    EXPECT_EQ(Played(stage, "RR\n.").revealed(), gate == 'r');
    EXPECT_THAT(Judge(stage, "RRR"), IllegalAt(3, "must turn back"));
    EXPECT_THAT(Judge(stage, "RRD"), IllegalAt(3, "must turn back"));
  }
}

TEST(CluCluRules, Rule4ABounceReturnsThroughRubber) {
  const Stage stage = Yard({{kSouth, 'r'}, {{5, 6}, '#'}});
  EXPECT_EQ(CellAfter(stage, "RDDU"), kMiddle);
  EXPECT_EQ(Played(stage, "RDDU\n.").revealed(), 0);
}

TEST(CluCluRules, Rule5ASwingNeedsAPostBetweenItsGatesAndNoWall) {
  EXPECT_EQ(CellAfter(Yard({{kSouthEast, '#'}}), "RD"), Place::OfCell(2, 2));
  EXPECT_THAT(Judge(Yard({{kSouthWest, '#'}}), "RD"), IllegalAt(2, "no post"));
  EXPECT_THAT(Judge(Yard({{kSouth, '#'}}), "RD"), IllegalAt(2, "a wall"));
}

TEST(CluCluRules, Rule5OnlyRevealedRubberSpoilsAPost) {
  for (const Place gate : {kSouth, Place{3, 4}, Place{4, 5}}) {
    EXPECT_THAT(Judge(Yard({{gate, 'R'}}), "RD"), IllegalAt(2, "rubber"));
    EXPECT_EQ(Judge(Yard({{gate, 'r'}}), "RD"), "legal");
    EXPECT_EQ(Played(Yard({{gate, 'r'}}), "RD\n.").revealed(), 0);
  }
  EXPECT_EQ(Judge(Yard({{kEast, 'R'}}), "RD"), "legal");
}

TEST(CluCluRules, Rule5RubberCountsFromTheTickAfterItIsRevealed) {
  // Player 2 bounces off it in tick 3.
  const Stage stage = Yard({{{4, 5}, 'r'}});
  EXPECT_EQ(Judge(stage, ".RD", "DLL"), "legal");
  EXPECT_THAT(Judge(stage, "..RD", "DLLR"), IllegalAt(4, "rubber"));
}

TEST(CluCluRules, Rule6InAHoleOnlyASwingIsLegal) {
  EXPECT_EQ(Judge(Yard({{kMiddle, 'O'}}), "RD"), "legal");
  EXPECT_THAT(Judge(Yard({{kMiddle, 'O'}}), "RR"), IllegalAt(2, "hole"));
  EXPECT_THAT(Judge(Yard({{kMiddle, 'O'}, {kEast, '#'}}), "RR"),
              IllegalAt(2, "hole"));
}

TEST(CluCluRules, Rule7AFastStageForbidsTwoZigzags) {
  const Stage fast = Yard({}, /*fast=*/true);
  EXPECT_THAT(Judge(fast, "RDR"), IllegalAt(3, "fast stage"));
  EXPECT_THAT(Judge(fast, "DDRURU"), IllegalAt(6, "fast stage"));
  for (const char* letters : {"RDR", "DDRURU"}) {
    EXPECT_EQ(Judge(Yard(), letters), "legal");
  }
  // A launch is no swing, a tick between lifts the ban, and others are free.
  for (const char* letters : {"DR", "DRD", "RUR", "RDDR", "RDL", "RDLD", "URD",
                              "DLUR", "DRULU", "RRULDL"}) {
    EXPECT_EQ(Judge(fast, letters), "legal") << letters;
  }
}

TEST(CluCluRules, Rule8PlayersShareNeitherACellNorAGate) {
  EXPECT_EQ(Judge(Yard(), "R", "L"), "legal");
  EXPECT_EQ(Judge(Yard(), "RD", "LU"),
            "lost at 2: the players collided in cell (2,1)");
  EXPECT_THAT(Judge(Yard(), "RRR", "..U"), StartsWith("lost at 3"));
  EXPECT_EQ(Judge(Yard(), "RR", ".L"),
            "lost at 2: the players collided at a gate of cell (2,1)");
  EXPECT_EQ(Judge(Yard(), "RDD", ".LU"), "legal");
  const Stage tunnel = Yard({{{0, 3}, '~'}, {{10, 3}, '~'}});
  EXPECT_THAT(Judge(tunnel, "LL", "RR"), StartsWith("lost at 2"));
}

TEST(CluCluRules, Rule9ReversingAndUnknownLettersAreIllegal) {
  EXPECT_EQ(Judge(Yard(), "..", "UD"),
            "illegal at 2: player 2 may not play 'D' in cell (3,0): a player "
            "turns back only after a bounce");
  for (const int letter : {0, 6, -1}) {
    cluclu::Run run(Yard());
    run.Play(Letters{WAIT, static_cast<Letter>(letter)});
    EXPECT_EQ(run.End().value().outcome, v1::OUTCOME_ILLEGAL_MOVE);
  }
}

TEST(CluCluRules, Rule10TheFirstCrossingEitherWayTakesAnIngot) {
  const Stage stage = Yard({{kEast, '$'}});
  const auto taken = [&](const char* moves) {
    const cluclu::Run run = Played(stage, moves);
    EXPECT_FALSE(run.over());
    return std::pair(run.taken_by(0), run.taken_by(1));
  };
  EXPECT_EQ(taken("RR\n.."), std::pair(1, 0));
  EXPECT_EQ(taken("..RR\nLULL"), std::pair(0, 1));
}

TEST(CluCluRules, Rule11TheLastIngotWinsIfBothLettersAreLegal) {
  EXPECT_EQ(Played(Yard(), ".\n..DDRUU").score(), 5);
  EXPECT_THAT(Judge(Yard(), ".", "..DDR"), StartsWith("won at 5"));
  EXPECT_THAT(Judge(Yard(), ".LL", "DDR"), StartsWith("won at 3"));
  EXPECT_THAT(Judge(Yard(), ".LR", "DDR"), StartsWith("illegal at 3"));
}

TEST(CluCluRules, ARunIsLostAtTheTickLimitButMayBeWonInIt) {
  const std::string waits(kMaxTicks - 3, '.');
  EXPECT_THAT(Judge(Yard(), ".", waits + "DDR"), StartsWith("won at 1000"));
  EXPECT_EQ(Judge(Yard(), ".", waits + ".DDR"),
            "lost at 1000: the limit of 1000 ticks came with 1 ingot left");
}

TEST(CluCluRules, TheWorkedExample) {
  const Stage fast = Must(ReadStage(test::CluCluExample("fast")));
  const Stage slow = Must(ReadStage(test::CluCluExample("slow")));
  EXPECT_THAT(Judge(fast, "RDLUU", "LDDLU"), StartsWith("won at 5"));
  EXPECT_THAT(Judge(slow, "DRDR", "LLLL"), StartsWith("won at 4"));
  EXPECT_THAT(Judge(fast, "DRDR", "LLLL"), IllegalAt(4, "fast stage"));
  EXPECT_EQ(Played(fast, "RDLUU\nLDDLU").tie_break(), 0);
  EXPECT_EQ(Played(slow, "DRDR\nLLLL").tie_break(), 1);
}

TEST(CluCluRules, ThePlansForTheRealStagesWinAtTheirLength) {
  const std::vector<test::RealStage> cases = test::RealStages();
  if (cases.empty()) GTEST_SKIP() << test::kNoOutsideCases;
  EXPECT_EQ(cases.size(), 16);
  for (const test::RealStage& real : cases) {
    const cluclu::Run run = Played(real.stage, real.moves);
    EXPECT_TRUE(run.won()) << real.stage.name();
    EXPECT_EQ(run.score(), real.best_ticks) << real.stage.name();
  }
}

uint64_t HashOfRun(const Run& run) { return HashOf(SoloState<Run>(run)); }

TEST(CluCluRules, ABotRebuildsTheRunFromItsMessages) {
  Random random(1);
  for (int seed = 0; seed < 20; ++seed) {
    cluclu::Run run(GenerateStage({30, 2, 12, /*fast=*/true}, seed));
    Start start;
    run.Write(start);
    while (run.ticks() < 60 && !run.over() && !run.SafeMoves().empty()) {
      const Letters letters = random.Pick(run.SafeMoves());
      Frame frame;
      run.Write(frame);
      ASSERT_EQ(HashOfRun(Must(Run::From(start, frame))), HashOfRun(run));
      ASSERT_THAT(frame.players(1).legal(), ::testing::Contains(letters[1]));
      run.Play(letters);
    }
  }
}

TEST(CluCluRules, MessagesOfNoRunAreRefused) {
  const cluclu::Run run(Yard());
  Start start;
  Frame good;
  run.Write(start);
  run.Write(good);
  EXPECT_FALSE(Run::From(Start(), good).ok());
  std::vector<Frame> bad(4, good);
  bad[0].mutable_players(0)->set_x(5);
  bad[1].mutable_map(2)->pop_back();
  bad[2].mutable_players()->RemoveLast();
  bad[3].mutable_players(0)->set_y(0);
  bad[3].mutable_players(0)->set_heading(DOWN);
  for (const Frame& frame : bad) EXPECT_FALSE(Run::From(start, frame).ok());
}

TEST(CluCluDrawing, ShowsTheStageThePlayersAndTheTally) {
  View view;
  Played(Must(ReadStage(test::CluCluExample())), "RD\n..")
      .Write(Sight::kEverything, view);
  EXPECT_EQ("\n" + absl::StrJoin(DrawStage(view).Lines(false), "\n"), R"(
█████████████████
█            (2)█
█ $ ·   ·   ·╌╌╌█
█     1v        █
█   · $ ·   ·   █
█       $       █
█████████████████
example, fast: 3 left
1: 1 ingot     2: 0 ingots)");
}

}  // namespace
}  // namespace botarena::cluclu
