#include "sdk/games/cluclu/players/solver.h"

#include <gmock/gmock.h>

#include "sdk/games/cluclu/files.h"
#include "sdk/games/cluclu/generator.h"
#include "sdk/games/cluclu/players/exact_search.h"
#include "sdk/match/local_match.h"
#include "sdk/match/par.h"
#include "tests/support/cluclu_cases.h"
#include "tests/support/fixtures.h"

namespace botarena::cluclu {
namespace {

using test::Must;
using test::Optimum;

constexpr std::chrono::hours kAmpleTime(1);
constexpr size_t kAmpleMemory = 1 << 28;

// Fails the test unless `plan` wins in its last tick.
Run Refereed(const Stage& stage, const Plan& plan) {
  const Run run = test::Played(stage, WritePlan(plan));
  EXPECT_TRUE(run.won());
  EXPECT_EQ(run.ticks(), plan.size());
  return run;
}

int ProvenTicks(const Stage& stage, const SolverBudget& budget) {
  const SolvedStage solved = Must(SolveStage(stage, budget));
  EXPECT_EQ(solved.bound, Refereed(stage, solved.plan).ticks());
  return solved.bound;
}

struct SmallCase {
  Stage stage;
  std::optional<Optimum> optimum;
};

std::vector<SmallCase> SmallCases(int64_t seed) {
  Random random(seed);
  std::vector<SmallCase> cases;
  for (int i = 0; i < 400; ++i) {
    const int width = random.Between(1, 5);
    const int height = random.Between(2, width == 5 ? 3 : 4);
    Stage stage =
        test::RandomStage(width, height, random.Between(1, 8), random);
    cases.push_back({stage, test::SearchEveryRun(stage)});
  }
  return cases;
}

TEST(CluCluSolver, TheWorkedExampleTakesFiveTicksFastAndFourSlow) {
  EXPECT_EQ(ProvenTicks(Must(ReadStage(test::CluCluExample("fast"))), {}), 5);
  EXPECT_EQ(ProvenTicks(Must(ReadStage(test::CluCluExample("slow"))), {}), 4);
}

TEST(CluCluSolver, AgreesWithBreadthFirstSearch) {
  std::map<std::string, int> kinds;
  for (const auto& [stage, optimum] : SmallCases(1)) {
    SCOPED_TRACE(WriteStage(stage));
    const auto solved = SolveStage(stage, {.time_limit = kAmpleTime});
    ++kinds[!optimum ? "unsolvable" : optimum->even_split ? "even" : "uneven"];
    if (!optimum) {
      EXPECT_TRUE(absl::IsFailedPrecondition(solved.status()));
      continue;
    }
    const cluclu::Run run = Refereed(stage, Must(solved).plan);
    EXPECT_EQ(run.ticks(), optimum->ticks);
    EXPECT_EQ(solved->bound, optimum->ticks);
    EXPECT_EQ(run.tie_break() == 0, optimum->even_split);
  }
  for (const char* kind : {"unsolvable", "even", "uneven"}) {
    EXPECT_GE(kinds[kind], 20) << kind;
  }
}

// On small stages the solver's beam is often complete, and hides the rest.
Verdict SearchExactly(const Stage& stage, Goal goal, size_t memory_bytes) {
  const Board board(stage);
  Effort effort(std::numeric_limits<Work>::max(), std::nullopt, {});
  BoundBuilder builder(board);
  RefutationTable refutations(kAmpleMemory);
  ExactSearch search(board, refutations, effort);
  const Verdict verdict = search.Run(
      builder, builder.BuildForStart(goal.ticks, kAmpleMemory, effort).value(),
      goal.even_split, memory_bytes);
  if (verdict == Verdict::kWon) Refereed(stage, search.line());
  return verdict;
}

TEST(CluCluSolver, TheExactSearchAloneAgreesWithBreadthFirstSearch) {
  for (const auto& [stage, optimum] : SmallCases(2)) {
    SCOPED_TRACE(WriteStage(stage));
    const int ticks = optimum ? optimum->ticks : 12;
    const auto won_if = [](bool won) {
      return won ? Verdict::kWon : Verdict::kRefuted;
    };
    for (const size_t memory : {kAmpleMemory, size_t{0}}) {
      EXPECT_EQ(SearchExactly(stage, {ticks - 1}, memory), Verdict::kRefuted);
      EXPECT_EQ(SearchExactly(stage, {ticks}, memory),
                won_if(optimum.has_value()));
      EXPECT_EQ(SearchExactly(stage, {ticks, /*even_split=*/true}, memory),
                won_if(optimum && optimum->even_split));
    }
  }
}

TEST(CluCluSolver, ProvesTheRealStages) {
  const std::vector<test::RealStage> cases = test::RealStages();
  if (cases.empty()) GTEST_SKIP() << test::kNoOutsideCases;
  for (const test::RealStage& real : cases) {
    SCOPED_TRACE(real.stage.name());
    const int ticks = ProvenTicks(real.stage, {.time_limit = kAmpleTime});
    EXPECT_GE(ticks, real.lower_bound);
    EXPECT_LE(ticks, real.best_ticks);
  }
}

TEST(CluCluSolver, ProvesTheShippedStages) {
  const std::map<std::string, int> expected = {
      {"example", 5}, {"anchor", 28}, {"hourglass", 24}, {"orchard", 28}};
  std::map<std::string, int> proved;
  for (const auto& file : std::filesystem::directory_iterator(
           test::SourcePath("sdk/games/cluclu/stages"))) {
    const Stage stage = Must(ReadStage(test::Slurp(file.path())));
    proved[stage.name()] = ProvenTicks(stage, {.time_limit = kAmpleTime});
  }
  EXPECT_EQ(proved, expected);
}

TEST(CluCluSolver, ThreadsAndLittleMemoryProveTheSameOptimum) {
  for (int seed = 0; seed < 6; ++seed) {
    const Stage stage = GenerateStage({22, 2, 4, /*fast=*/true}, seed);
    const int ticks = ProvenTicks(stage, {.time_limit = kAmpleTime});
    EXPECT_EQ(ProvenTicks(stage, {.time_limit = kAmpleTime, .threads = 3}),
              ticks);
    EXPECT_EQ(
        ProvenTicks(stage, {.time_limit = kAmpleTime, .memory_bytes = 8 << 20}),
        ticks);
  }
}

TEST(CluCluSolver, HasAPlanForEveryGeneratedStageHoweverShortTheTime) {
  for (int seed = 0; seed < 100; ++seed) {
    const Stage stage = GenerateStage({kMaxGeneratedIngots, kMaxGeneratedHoles,
                                       kMaxGeneratedRubber, seed % 2 == 0},
                                      seed);
    const SolvedStage solved =
        Must(SolveStage(stage, {.time_limit = std::chrono::seconds(0)}));
    EXPECT_LT(solved.bound, Refereed(stage, solved.plan).ticks());
  }
}

TEST(CluCluSolver, ProgressOnlyImprovesAndAStopKeepsTheBestSoFar) {
  const Stage stage = GenerateStage({64, 2, 4, /*fast=*/true}, 0);
  std::stop_source stop;
  SolverProgress last;
  const auto on_progress = [&](const SolverProgress& now) {
    EXPECT_GE(now.bound, last.bound);
    EXPECT_LE(now.score.value_or(kNever), last.score.value_or(kNever));
    last = now;
    if (now.score && now.bound >= 38) stop.request_stop();
  };
  const SolvedStage solved =
      Must(SolveStage(stage, {.time_limit = kAmpleTime,
                              .threads = 2,
                              .stop = stop.get_token(),
                              .on_progress = on_progress}));
  EXPECT_EQ(Refereed(stage, solved.plan).ticks(), last.score);
  EXPECT_EQ(solved.bound, last.bound);
  EXPECT_LT(solved.bound, last.score);
}

TEST(CluCluSolver, ABudgetThatEndsWithNoPlanIsNotAProof) {
  const Stage stage = GenerateStage({24, 2, 4, /*fast=*/true}, 1);
  std::stop_source stop;
  stop.request_stop();
  EXPECT_TRUE(absl::IsCancelled(
      SolveStage(stage, {.stop = stop.get_token()}).status()));
  EXPECT_TRUE(absl::IsResourceExhausted(
      SolveStage(stage, {.time_limit = kAmpleTime, .memory_bytes = 0})
          .status()));
}

TEST(CluCluSolver, ProvesThatThreeDeadEndsAreTooManyForTwoPlayers) {
  // Far too many positions to list: each corner hole ends a route.
  const Stage stage("traps", false,
                    {"###################",  //
                     "#O$. . . . . . .$O#",  //
                     "###$+$+$+$+$+$+$###",  //
                     "#. . . . . . . . .#",  //
                     "# +$+$+$+$+$+$+$+ #",  //
                     "#. . . 1 . 2 . . .#",  //
                     "###$+$+$+$+$+$+$+ #",  //
                     "#O$. . . . . . . .#",  //
                     "###################"});
  EXPECT_TRUE(absl::IsFailedPrecondition(SolveStage(stage, {}).status()));
}

TEST(CluCluSolver, TheFirstPlanLeavesDeadEndsUntilLast) {
  const Stage stage("traps", false,
                    {"#############################",  //
                     "#O$1 . . . . . . . . . . 2$O#",  //
                     "### +$+$+$+$+$+$+$+$+$+$+ ###",  //
                     "#. . . . . . . . . . . . . .#",  //
                     "#$+$+$+$+$+$+$+$+$+$+$+$+$+$#",  //
                     "#. . . . . . . . . . . . . .#",  //
                     "#############################"});
  Refereed(
      stage,
      Must(SolveStage(stage, {.time_limit = std::chrono::seconds(0)})).plan);
}

TEST(CluCluSolver, TheReferenceBotPlaysTheParRunEvenWhereItIsNotProven) {
  const Level level = test::SeededLevel("cluclu", 0, {{"ingots", "64"}});
  const Players& players = PlayersOf(*level.game);
  const ParRun par = Must(ComputePar(level, players, {.threads = 4}));
  const v1::Record played =
      PlayLocally({.level = level, .seats = {{"bot", players.bots[0].make}}})
          .record;
  EXPECT_FALSE(par.par.optimal());
  EXPECT_EQ(played.state_hash(), par.record.state_hash());
}

}  // namespace
}  // namespace botarena::cluclu
