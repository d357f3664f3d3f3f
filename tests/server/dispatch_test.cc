// How the cores are shared among uploads, and what becomes of their results.
#include <gmock/gmock.h>

#include "sdk/stats/closing_draw.h"
#include "tests/server/dispatch_fixture.h"

namespace botarena::server {
namespace {

using namespace std::chrono_literals;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;

TEST_F(DispatchTest, NewVersionsOfOneAccountTakeTurns) {
  Start(kTwelveEach);
  Submit("ada-1", "frogger", "solver");
  Submit("ada-2", "frogger", "random");
  // Built in one commit, or the first could play all of its matches before the
  // queue is read again.
  const auto builds = Must(ReadPendingBuilds(*services_->store));
  Must(services_->store->WriteAndWait([&](Sql& sql) {
    for (const PendingBuild& build : builds)
      ActivateAtOnce(sql, build.submission_id);
    return absl::OkStatus();
  }));
  AddWorker("one");
  RunUntilStored(24);
  std::map<std::string, int> counts;
  for (const StoredMatch& match : Matches()) {
    if (++counts[match.summary.seats(0).bot()] == 12) break;
  }
  EXPECT_THAT(counts, ElementsAre(Pair("ada-1", testing::Gt(0)),
                                  Pair("ada-2", testing::Gt(0))));
}

TEST_F(DispatchTest, AnAccountWithManyBotsGetsNoMoreTime) {
  Start(kTwelveEach);
  Upload("modest", "frogger", "solver");
  for (const char* name : {"many-1", "many-2", "many-3", "many-4"}) {
    Upload(name, "frogger", "solver");
  }
  AddWorker("one");
  RunUntil([&] { return RatedMatches("frogger")["modest"] == 12; });
  int many = 0;
  for (const auto& [name, count] : RatedMatches("frogger")) {
    if (name != "modest") many += count;
  }
  EXPECT_LT(many, 36) << "by bot rather than by account it would be 48";
}

TEST_F(DispatchTest, AStrangersUploadsDoNotShareATable) {
  Start(kTwelveEach);
  by_owner_ = false;
  Upload("ada-1", "meanmax", "crasher");
  Upload("ada-2", "meanmax", "crasher");
  AddWorker("one");
  RunUntilStored(24);
  for (const StoredMatch& match : Matches()) {
    EXPECT_EQ(NamesIn(match.summary).count("builtin:greedy"), 2);
  }
}

TEST_F(DispatchTest, ASettledLadderLeavesTheCoresIdle) {
  Start();
  Upload("steady", "frogger", "solver");
  const FakeWorker& hand = AddWorker("one");
  // With no spread at all, only the prior keeps its interval wide.
  RunUntil([&] {
    const v1::Leaderboard board = Board("frogger");
    return board.entries_size() == 1 && !hand.worker->job &&
           board.entries(0).matches() == std::ssize(Matches()) &&
           board.entries(0).high() - board.entries(0).low() <= 15;
  });
  // Another upload's matches show that the queue has been read since.
  Upload("other", "meanmax", "steady");
  RunUntilStored(Matches().size() + 1);
  const int settled = RatedMatches("frogger")["steady"];
  RunUntilStored(Matches().size() + 3);
  EXPECT_EQ(RatedMatches("frogger")["steady"], settled);
  EXPECT_LT(settled, 60);
}

TEST_F(DispatchTest, AnUploadMeetsAConnectedBotAndIsNotChargedForTheNetwork) {
  Start("workers.most_matches = 1\nlobby_wait_ms = 0\n");
  Upload("far", "meanmax", "steady");
  FakeWorker& hand = AddWorker("one");
  RunUntilStored(1);
  const Peer& near = Join("near", "meanmax", 1);
  // Its answers take far longer to come than the clock and bank allow.
  for (int frame = 0; frame < 3; ++frame) {
    HoldAtAFrame(hand);
    Turn();
    Turn();
    clock_.Advance(5s);
    engine_->workers().PostReport(hand.worker, hand.Follow(hand.orders[0]));
    hand.orders.pop_front();
  }
  hand.holds = [](const FakeWorker&) { return false; };
  RunUntilResults(near, 1);
  EXPECT_THAT(NamesIn(near.results[0]),
              UnorderedElementsAre("far", "near", "builtin:greedy"));
  for (const v1::SeatResult& seat : near.results[0].seats()) {
    EXPECT_EQ(seat.outcome(), v1::OUTCOME_FINISHED) << seat.reason();
  }
}

TEST_F(DispatchTest, TheTimeThatAWorkerMeasuredCounts) {
  Start(kTwelveEach);
  Upload("slow", "frogger", "solver");
  AddWorker("one").think = 2s;
  RunUntilStored(1);
  EXPECT_EQ(Matches()[0].summary.seats(0).outcome(), v1::OUTCOME_TIMEOUT);
}

TEST_F(DispatchTest, AHostsFaultIsRecordedWithItsWorkerAndPlayedAgain) {
  Start(kTwelveEach);
  Upload("frog", "frogger", "solver");
  FakeWorker& faulty = AddWorker("faulty");
  HoldAtAFrame(faulty);
  work::Report fault;
  fault.set_fault("the host stalled");
  engine_->workers().PostReport(faulty.worker, fault);
  RunUntilStored(1);
  AddWorker("sound");
  RunUntil([&] { return RatedMatches("frogger")["frog"] == 12; });

  const v1::SeatResult voided = Matches()[0].summary.seats(0);
  EXPECT_EQ(voided.outcome(), v1::OUTCOME_VOID);
  EXPECT_THAT(voided.reason(), HasSubstr("the host stalled"));
  EXPECT_EQ(Board("frogger").entries(0).rating(), 100);
  std::map<std::string, int> by_worker;
  for (const std::string& worker :
       Must(services_->store->SelectColumn<std::string>(
           "SELECT worker FROM matches")))
    ++by_worker[worker];
  EXPECT_THAT(by_worker, ElementsAre(Pair("faulty", 1), Pair("sound", 12)));
}

TEST_F(DispatchTest, WhatAWorkerSendsAfterItsLeaseIsIgnored) {
  Start(kTwelveEach);
  Upload("frog", "frogger", "solver");
  FakeWorker& player = AddWorker("player");
  HoldAtAFrame(player);
  const std::string late = Submit("late", "meanmax", "steady");
  FakeWorker& builder = AddWorker("builder");
  builder.holds = [](const FakeWorker& own) {
    return own.orders[0].has_build();
  };
  RunUntil([&] { return !builder.orders.empty() && builder.holds(builder); });

  clock_.Advance(11s);
  Turn();
  EXPECT_TRUE(player.hung_up && builder.hung_up);
  player.holds = builder.holds = [](const FakeWorker&) { return false; };
  RunUntil([&] {
    const auto builds = Must(ReadPendingBuilds(*services_->store));
    return player.orders.empty() && builder.orders.empty() &&
           builds.size() == 1 && !builds[0].leased &&
           services_->broadcast.ListRunning().empty();
  });
  const std::vector<StoredMatch> matches = Matches();
  const auto is_void = [](const StoredMatch& match) {
    return match.summary.seats(0).outcome() == v1::OUTCOME_VOID;
  };
  ASSERT_EQ(std::ranges::count_if(matches, is_void), 1);
  const v1::Match& voided = std::ranges::find_if(matches, is_void)->summary;
  EXPECT_EQ(voided.frames(), 0);
  EXPECT_THAT(voided.seats(0).reason(), HasSubstr("lease ran out"));
  EXPECT_FALSE(ReadArtifact(*services_->store, late).ok());

  AddWorker("next");
  RunUntil([&] { return ReadArtifact(*services_->store, late).ok(); });
}

TEST_F(DispatchTest, AnOldVersionsLateResultLeavesTheNewRatingAlone) {
  Start(kTwelveEach);
  const std::string old_version = Upload("frog", "frogger", "random");
  FakeWorker& slow = AddWorker("slow");
  HoldAtAFrame(slow);
  const std::string new_version = Upload("frog", "frogger", "solver");
  AddWorker("quick");
  const auto is_ranked = [&] {
    const v1::Leaderboard board = Board("frogger");
    return board.entries_size() == 1 && board.entries(0).matches() == 12 &&
           board.entries(0).version() == new_version;
  };
  RunUntil(is_ranked);
  const size_t before = Matches().size();
  slow.holds = [](const FakeWorker&) { return false; };
  RunUntilStored(before + 1);
  EXPECT_EQ(Matches().back().summary.seats(0).version(), old_version);
  EXPECT_TRUE(is_ranked());
  EXPECT_EQ(Board("frogger").entries(0).rating(), 100);
}

TEST_F(DispatchTest, ASharedLevelStaysHiddenUntilAllHavePlayedIt) {
  Start(kTwelveEach);
  Upload("ada", "frogger", "solver");
  Upload("bob", "frogger", "solver");
  Close("frogger");
  FakeWorker& slow = AddWorker("slow");
  HoldAtAFrame(slow);
  AddWorker("quick");
  const int planned = 2 * LadderNamed("frogger").terms->Get().closing_matches;
  RunUntilStored(planned - 1);

  std::vector<StoredMatch> hidden = Matches();
  std::erase_if(hidden, [](const auto& match) { return !match.embargoed; });
  ASSERT_EQ(hidden.size(), 1);
  EXPECT_FALSE(hidden[0].summary.has_seed() || hidden[0].summary.has_par());
  EXPECT_FALSE(ReadRecord(*services_->store, hidden[0]).ok());

  slow.holds = [](const FakeWorker&) { return false; };
  RunUntil([&] {
    return LadderNamed("frogger").state->Get().closing_round->frozen();
  });
  std::map<int64_t, int> plays;
  for (const StoredMatch& match : Matches()) {
    EXPECT_TRUE(match.summary.has_par());
    ++plays[match.summary.seed()];
  }
  EXPECT_THAT(plays, Each(Pair(testing::Ne(0), 2)));
  EXPECT_THAT(RatedMatches("frogger"),
              ElementsAre(Pair("ada", planned / 2), Pair("bob", planned / 2)));
}

TEST_F(DispatchTest, AShortClosingRoundDrawsItsLastPassOnceTheRestIsPlayed) {
  Start(kTwelveEach);
  constexpr int kEntrants = 24;
  ASSERT_EQ(PassesByRating(kEntrants, 3, 2), 1);
  for (int i = 0; i < kEntrants; ++i) {
    Upload(absl::StrCat("bot", i), "meanmax",
           i % 8 == 0 ? "steady" : "crasher");
  }
  Close("meanmax");
  RunUntil([&] { return Described("meanmax").has_closing_round(); });
  const RoundState state = LadderNamed("meanmax").state->Get();
  EXPECT_EQ(Described("meanmax").closing_round().planned(), 2 * kEntrants);
  EXPECT_EQ(Described("meanmax").closing_round().played(), 0);
  EXPECT_EQ(Must(CountFixtures(*services_->store, state.round_id)), kEntrants);

  AddWorker("one");
  HurryUntilFrozen("meanmax");
  EXPECT_THAT(
      RatedMatches("meanmax"),
      testing::AllOf(testing::SizeIs(kEntrants), Each(Pair(testing::_, 6))));
  EXPECT_EQ(Matches()[0].summary.options().at("generator"), "secure");
}

}  // namespace
}  // namespace botarena::server
