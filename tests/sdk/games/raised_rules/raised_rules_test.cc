// What happens to stored matches when a game raises its rules version. This
// program has a Leapfrog of its own, whose version 1 is the real one.
#include <gmock/gmock.h>

#include "sdk/match/par.h"
#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "tests/support/fixtures.h"

// With all of Leapfrog here, the linker takes none of it from the libraries.
#define TheGame FirstGame
#define ThePlayers FirstPlayers
#include "sdk/games/leapfrog/files.cc"
#include "sdk/games/leapfrog/game.cc"
#include "sdk/games/leapfrog/players/players.cc"
#include "sdk/games/leapfrog/players/solver.cc"
#include "sdk/games/leapfrog/rules.cc"
#undef TheGame
#undef ThePlayers

namespace botarena::leapfrog {
namespace {

using test::Must;

// Has no options, and the same level for every seed.
class SecondGame final : public Game {
 public:
  const GameFacts& facts() const override { return facts_; }
  const Game* EarlierRules() const override { return &FirstGame(); }

  absl::StatusOr<std::string> GenerateLevel(const Options& /*options*/,
                                            int64_t /*seed*/) const override {
    return River(20, 20).stones();
  }
  absl::StatusOr<std::unique_ptr<State>> ReadLevel(
      const Options& options, absl::string_view file) const override {
    return FirstGame().ReadLevel(options, file);
  }
  Picture Draw(const v1::View& view) const override {
    return FirstGame().Draw(view);
  }

 private:
  const GameFacts facts_ = {.name = "leapfrog",
                            .rules_version = 2,
                            .max_frames = MovesToSolve(20, 20)};
};

v1::Record RecordOfTheFirstRelease() {
  return Must(
      DecodeRecord(test::Slurp(test::DataPath("records/leapfrog.rec"))));
}

TEST(RaisedRules, AStoredRecordReplaysByItsOwnRules) {
  EXPECT_EQ(Must(Replay::Open(RecordOfTheFirstRelease())).level().game,
            &FirstGame());
}

TEST(RaisedRules, APendingParIsComputedOnItsOwnLevelByItsOwnSolver) {
  const v1::Record stored = RecordOfTheFirstRelease();
  const Level level = Must(LoadLevel(stored.setup()));
  const ParRun run = Must(ComputePar(level, PlayersOf(*level.game)));
  EXPECT_EQ(run.par.score(), stored.seats(0).result().score());
  EXPECT_TRUE(run.par.optimal());
  EXPECT_EQ(run.record.rules_version(), 1);
  EXPECT_EQ(run.record.state_hash(), stored.state_hash());
}

TEST(RaisedRules, ANewMatchHasTheNewestRulesAndPlayers) {
  const Level level = test::SeededLevel("leapfrog", 2026);
  const ParRun run = Must(ComputePar(level, PlayersOf(*level.game)));
  EXPECT_EQ(run.par.score(), MovesToSolve(20, 20));
  EXPECT_FALSE(run.par.optimal());
  EXPECT_EQ(run.record.rules_version(), 2);
  EXPECT_EQ(Must(Replay::Open(run.record)).level().game, level.game);
}

}  // namespace

const Game& TheGame() {
  static const SecondGame kGame;
  return kGame;
}

// They have no solver, so no par of theirs is proven optimal.
const Players& ThePlayers() {
  static const Players kPlayers = {.bots = FirstPlayers().bots,
                                   .earlier = &FirstPlayers()};
  return kPlayers;
}

}  // namespace botarena::leapfrog
