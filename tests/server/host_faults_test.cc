// No bot is blamed for its host, and no fault holds up more than it must.
#include <gmock/gmock.h>

#include "tests/server/dispatch_fixture.h"

namespace botarena::server {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

class HostFaults : public DispatchTest {
 protected:
  void StartWithClosingMatches(int matches) {
    Start(absl::StrCat(kTwelveEach,
                       "[[ladder]]\nname = 'cup'\ngame = 'leapfrog'\n"
                       "closing_matches = ",
                       matches, "\n"));
  }

  std::string HurryUntilStuck(const std::string& ladder,
                              const std::string& cause) {
    std::string stuck;
    HurryUntil([&] {
      stuck = Described(ladder).stuck();
      return stuck.find(cause) != stuck.npos;
    });
    return stuck;
  }

  int CountOutcomes(v1::Outcome outcome) {
    return static_cast<int>(std::ranges::count(
        Matches(), outcome,
        [](const auto& match) { return match.summary.seats(0).outcome(); }));
  }
};

TEST_F(HostFaults, AJobGoesOnlyToACoreThatHasItsTool) {
  StartWithClosingMatches(4);
  const std::string java = Submit("java", "cup", "solver", "java");
  Upload("plain", "cup", "solver");
  AddWorker("bare");
  RunUntil([&] { return RatedMatches("cup")["plain"] == 12; });
  // The queue's thread tells the database of the worker in its own time.
  RunUntil(
      [&] { return !Status(java).note().starts_with("no worker is running"); });
  EXPECT_THAT(Status(java).note(), HasSubstr("no worker has java"));

  // A fake worker fails the test if it is sent what it cannot run.
  FakeWorker& equipped = AddWorker("equipped", {"/usr/bin/java"});
  RunUntil([&] {
    return RatedMatches("cup")["java"] == 12 && !equipped.worker->job;
  });
  engine_->workers().Remove(*equipped.worker, "it has left");
  Close("cup");
  // The count of matches is read before the cause, and may lag behind it.
  HurryUntil([&] { return Described("cup").closing_round().played() >= 4; });
  EXPECT_EQ(HurryUntilStuck("cup", "no worker has"),
            "no worker has java for java");
  EXPECT_EQ(Described("cup").closing_round().played(), 4);

  work::Report installed;
  installed.add_tools("java");
  engine_->workers().PostReport(workers_.front().worker, installed);
  HurryUntilFrozen("cup");
  EXPECT_EQ(Board("cup").entries(1).rating(), 100);
}

TEST_F(HostFaults, NeverFailAnUploadAndTheFinalWaitsForIt) {
  StartWithClosingMatches(2);
  Upload("ada", "cup", "random");
  const std::string newer = Submit("ada", "cup", "solver");
  Close("cup");
  FakeWorker& hand = AddWorker("one");
  hand.fault = "No space left on device";
  HurryUntil([&] { return hand.faults > 12; });
  EXPECT_THAT(HurryUntilStuck("cup", "No space left"),
              HasSubstr("an upload of ada"));
  EXPECT_THAT(Status(newer).note(), HasSubstr("No space left"));

  hand.fault.clear();
  HurryUntilFrozen("cup");
  EXPECT_EQ(Board("cup").entries(0).version(), newer);
}

TEST_F(HostFaults, ABotThatCausesVoidsForfeitsWhileTheOthersPlay) {
  StartWithClosingMatches(8);
  Upload("ada", "cup", "solver");
  Upload("bad", "cup", "voider");
  Close("cup");
  AddWorker("one");
  HurryUntilFrozen("cup");
  EXPECT_THAT(RatedMatches("cup"), ElementsAre(Pair("ada", 8), Pair("bad", 8)));
  EXPECT_EQ(Board("cup").entries(0).rating(), 100);
  EXPECT_EQ(Board("cup").entries(1).rating(), 0);
  EXPECT_EQ(CountOutcomes(v1::OUTCOME_CRASHED), 8);
}

TEST_F(HostFaults, AHostThatVoidsEverythingMakesNobodyForfeit) {
  StartWithClosingMatches(2);
  Upload("ada", "cup", "voider");
  Upload("bob", "cup", "voider");
  Close("cup");
  AddWorker("one");
  HurryUntil(
      [&] { return CountOutcomes(v1::OUTCOME_VOID) > 4 * kStrikesToBlame; });
  HurryUntilStuck("cup", "its sandbox was killed");
  EXPECT_EQ(Described("cup").closing_round().played(), 0);
}

TEST_F(HostFaults, WithdrawingTheBotThatARoundIsStuckOnLetsItEnd) {
  Start(kTwelveEach);
  Upload("ada", "meanmax", "steady");
  Upload("bob", "meanmax", "random");
  Upload("bad", "meanmax", "voider");
  Close("meanmax");
  AddWorker("one");
  EXPECT_THAT(HurryUntilStuck("meanmax", "void"),
              HasSubstr("while bad was running"));

  Withdraw("meanmax", "bad");
  HurryUntilFrozen("meanmax");
  EXPECT_THAT(RatedMatches("meanmax"),
              ElementsAre(Pair("ada", 6), Pair("bob", 6)))
      << "the house took its seats, and has no place";
  EXPECT_EQ(Described("meanmax").stuck(), "");
}

TEST_F(HostFaults, AWithdrawnBotsOwnFixturesAreCancelled) {
  StartWithClosingMatches(3);
  Upload("ada", "cup", "solver");
  Upload("bob", "cup", "solver", "java");
  Close("cup");
  AddWorker("one");
  HurryUntilStuck("cup", "java for bob");
  Withdraw("cup", "bob");
  HurryUntilFrozen("cup");
  EXPECT_EQ(Described("cup").closing_round().planned(), 3);
  EXPECT_THAT(RatedMatches("cup"), ElementsAre(Pair("ada", 3)));
}

}  // namespace
}  // namespace botarena::server
