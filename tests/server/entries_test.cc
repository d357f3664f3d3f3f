// Which version of a name plays, and which name of an account enters.
#include <gmock/gmock.h>

#include "server/api/admin/pruning.h"
#include "server/ranking/entries.h"
#include "server/support/calendar.h"
#include "tests/server/dispatch_fixture.h"

namespace botarena::server {
namespace {

using test::ErrorOf;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Pair;
using v1::Submission;

class Entries : public DispatchTest {
 protected:
  Entries() { Start(kTwelveEach); }

  void RunUntilRated(const std::string& version) {
    RunUntil([&] { return Status(version).standing().matches() == 12; });
  }

  absl::StatusOr<v1::PickBotResponse> Pick(const std::string& own_version,
                                           const std::string& bot) {
    v1::PickBotRequest request;
    request.set_ladder("frogger");
    request.set_bot(bot);
    return Desk().Pick(OwnerOf(own_version), request);
  }
};

TEST_F(Entries, AVersionThatFailsItsTrialReplacesNothingAndDoesNotEnter) {
  AddWorker("one");
  const std::string good = Submit("ada", "frogger", "solver");
  RunUntilRated(good);
  const std::string bad = Submit("ada", "frogger", "crasher");
  Close("frogger");
  HurryUntilFrozen("frogger");

  const Submission failed = Status(bad);
  EXPECT_EQ(failed.state(), Submission::STATE_FAILED);
  EXPECT_THAT(failed.note(), HasSubstr("all 3 trial matches: crashed"));
  EXPECT_THAT(failed.build_log(),
              AllOf(HasSubstr("it exited"), HasSubstr("numpyy")));
  EXPECT_TRUE(Status(good).enters());
  EXPECT_EQ(Board("frogger").entries(0).version(), good);
  for (const StoredMatch& match : Matches()) {
    EXPECT_EQ(match.summary.seats(0).version(), good) << "trials are unranked";
  }
}

TEST_F(Entries, OneTrialMatchInThreeIsEnough) {
  const std::string id = Submit("ada", "meanmax", "steady");
  FakeWorker& hand = AddWorker("one");
  hand.think = std::chrono::seconds(20);
  RunUntil([&] {
    const std::string log = Status(id).build_log();
    return std::ranges::count(log, '\n') == 2;
  });
  hand.think = {};
  EXPECT_TRUE(Status(id).on_trial());
  RunUntilState(id, Submission::STATE_ACTIVE);
}

TEST_F(Entries, AnAccountEntersItsBestBotUnlessItPicksAnother) {
  AddWorker("one");
  const std::string leader = Upload("ada-leader", "frogger", "solver");
  const std::string scratch = Upload("ada-scratch", "frogger", "random");
  const std::string best = Upload("bob-best", "frogger", "solver");
  const std::string picked = Upload("bob-picked", "frogger", "random");
  for (const auto& version : {leader, scratch, best, picked})
    RunUntilRated(version);
  EXPECT_TRUE(Status(leader).enters() && !Status(scratch).enters());
  EXPECT_EQ(Must(Pick(leader, "ada-scratch")).entry().id(), scratch);
  EXPECT_EQ(Must(Pick(leader, "")).entry().id(), leader);
  EXPECT_EQ(Must(Pick(best, "BOB-picked")).entry().id(), picked);
  EXPECT_THAT(ErrorOf(Pick(best, "ada-leader")), HasSubstr("no upload called"));

  Close("frogger");
  EXPECT_THAT(ErrorOf(Pick(best, "")), HasSubstr("has closed"));
  HurryUntilFrozen("frogger");
  EXPECT_THAT(RatedMatches("frogger"),
              ElementsAre(Key("ada-leader"), Key("bob-picked")));
}

TEST(ChooseEntries, ALastMinuteMendKeepsItsNamesRank) {
  const auto rated = [](int64_t id, const char* bot, int matches, double low) {
    RatedVersion version = {.id = id, .account_id = 1, .precedence = id};
    version.standing.set_bot(bot);
    version.standing.set_entry(v1::ENTRY_UPLOAD);
    version.standing.set_matches(matches);
    version.standing.set_low(low);
    return version;
  };
  const Standings standings(
      {},
      {rated(1, "leader", 50, 90), rated(2, "scratch", 50, 20),
       rated(3, "leader", 2, 10)},
      {});
  const auto upload = [](int64_t id, const char* bot) {
    return UploadedBot{{.account_id = 1, .bot = bot, .version_id = id}};
  };
  EXPECT_THAT(ChooseEntries({upload(2, "scratch"), upload(3, "leader"),
                             upload(4, "unrated")},
                            {}, standings),
              ElementsAre(Pair(1, 3)));
}

TEST_F(Entries, AnOwnerGoesBackToAnEarlierVersionWithItsResults) {
  AddWorker("one");
  const std::string first = Upload("ada", "frogger", "solver");
  RunUntilRated(first);
  const std::string second = Upload("ada", "frogger", "random");
  RunUntilRated(second);
  const std::string stranger = Upload("bob", "meanmax", "steady");
  Withdraw("meanmax", "bob");
  EXPECT_THAT(ErrorOf(Desk().Restore(OwnerOf(stranger), first)),
              HasSubstr("no submission"));

  const Submission restored = Must(Desk().Restore(OwnerOf(first), first));
  EXPECT_EQ(restored.state(), Submission::STATE_ACTIVE);
  EXPECT_EQ(restored.standing().rank(), 1);
  EXPECT_EQ(restored.standing().rating(), 100);
  EXPECT_EQ(Status(second).state(), Submission::STATE_REPLACED);

  // Without its built files, the one in play stays until it is built again.
  Must(DropReplacedBuilds(*services_->store, UnixMillis() + 1));
  EXPECT_EQ(Must(Desk().Restore(OwnerOf(second), second)).state(),
            Submission::STATE_QUEUED);
  EXPECT_TRUE(Status(first).enters());
  RunUntilState(second, Submission::STATE_ACTIVE);
  EXPECT_TRUE(Status(second).enters());

  const std::string third = Upload("ada", "frogger", "solver");
  EXPECT_EQ(Status(second).state(), Submission::STATE_REPLACED);
  EXPECT_TRUE(Status(third).enters());
}

}  // namespace
}  // namespace botarena::server
