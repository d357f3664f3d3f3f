// Ranked play and practice on one-seat ladders.
#include <gmock/gmock.h>

#include <set>

#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "tests/e2e/test_arena.h"
#include "tests/support/spawn.h"

namespace botarena::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> NamesOn(const v1::Leaderboard& board) {
  std::vector<std::string> names;
  for (const v1::Standing& entry : board.entries())
    names.push_back(entry.bot());
  return names;
}

// Plays, and waits for the pars that the leaderboard needs.
void Enter(const Client& client, const std::string& name,
           const std::string& builtin, int matches,
           const std::string& version = "") {
  v1::Join join = JoinAs(name);
  join.set_matches(matches);
  join.set_version(version);
  for (const v1::Match& match :
       PlayAll(client, join, Builtin("frogger", builtin))) {
    Await("a par", [&] { return Must(client.GetMatch(match.id())).has_par(); });
  }
}

TEST(Ladder, RanksByTheLowerBoundWithProvisionalEntriesLast) {
  TestArena arena;
  const Client client = arena.NewAccount();
  Enter(client, "lucky", "solver", 9);
  Enter(client, "weak", "random", 10);
  Enter(client, "strong", "solver", 10);
  const v1::Leaderboard board = LeaderboardOf(client, "short");
  ASSERT_THAT(NamesOn(board), ElementsAre("strong", "weak", "lucky"));
  EXPECT_EQ(board.entries(0).rating(), 100);
  EXPECT_NEAR(board.entries(0).low(), 67.4, 0.1);
  EXPECT_TRUE(board.entries(2).provisional());
}

TEST(Ladder, ShowsEachNamesNewestVersionWithItsOwnResults) {
  TestArena arena;
  const Client client = arena.NewAccount();
  Enter(client, "bot", "solver", 3, "old");
  Enter(client, "bot", "random", 2, "new");
  const v1::Leaderboard board = LeaderboardOf(client, "short");
  ASSERT_EQ(board.total(), 1);
  EXPECT_EQ(board.entries(0).version(), "new");
  EXPECT_EQ(board.entries(0).matches(), 2);
  // A version that was lucky cannot be brought back.
  Enter(client, "bot", "solver", 1, "old");
  EXPECT_EQ(LeaderboardOf(client, "short").entries(0).version(), "new");
}

TEST(Ladder, AChangedClockStartsARoundAndKeepsTheOldOne) {
  TestArena arena;
  Enter(arena.NewAccount(), "bot", "solver", 1);
  arena.Restart(kShortLadder);
  EXPECT_EQ(LeaderboardOf(arena.Anonymous(), "short").total(), 1);
  arena.Restart(std::string(kShortLadder) + "clock = '1s,1s,1s,1s'");
  EXPECT_EQ(LeaderboardOf(arena.Anonymous(), "short").round(), 2);
  EXPECT_EQ(LeaderboardOf(arena.Anonymous(), "short").total(), 0);
  v1::GetLeaderboardRequest first;
  first.set_ladder("short");
  first.set_round(1);
  EXPECT_THAT(NamesOn(Must(arena.Anonymous().GetLeaderboard(first))),
              ElementsAre("bot"));
}

TEST(Ladder, OneStreamPlaysHundredsOfMatchesOnSeedsUsedOnce) {
  TestArena arena;
  const Client client = arena.NewAccount();
  v1::Join join = JoinAs("many");
  join.set_matches(300);
  join.set_parallel(256);
  std::set<int64_t> seeds;
  std::vector<std::string> ids;
  for (const v1::Match& match : PlayAll(client, join)) {
    seeds.insert(match.seed());
    ids.push_back(match.id());
  }
  EXPECT_EQ(seeds.size(), 300);

  v1::ListMatchesRequest request;
  request.set_bot("MANY");
  request.set_outcome(v1::OUTCOME_FINISHED);
  request.set_limit(100);
  std::vector<std::string> listed;
  do {
    const v1::MatchList page = Must(client.ListMatches(request));
    for (const v1::Match& match : page.matches())
      listed.insert(listed.begin(), match.id());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_EQ(listed, ids);
  request.set_outcome(v1::OUTCOME_LOST);
  EXPECT_EQ(Must(client.ListMatches(request)).matches_size(), 0);
}

TEST(Ladder, PracticeIsUnlistedAndMayBeUnrecorded) {
  TestArena arena;
  const Client client = arena.NewAccount();
  v1::Join join = JoinAs("trainee");
  join.set_matches(2);
  join.mutable_practice()->set_seed(-1);
  const std::vector<v1::Match> matches = PlayAll(client, join);
  EXPECT_EQ(matches[0].seed(), -1);
  EXPECT_EQ(matches[1].seed(), 0);
  EXPECT_FALSE(matches[0].has_par());
  EXPECT_TRUE(
      Replay::Open(
          Must(DecodeRecord(Must(client.GetRecord(matches[0].id())).record())))
          .ok());
  EXPECT_EQ(Must(client.ListMatches({})).matches_size(), 0);
  EXPECT_EQ(LeaderboardOf(client, "short").total(), 0);

  join.mutable_practice()->set_unrecorded(true);
  EXPECT_TRUE(absl::IsNotFound(
      client.GetMatch(PlayAll(client, join)[0].id()).status()));
}

TEST(Ladder, LimitsNamesVersionsAndSeatsPerAccount) {
  TestArena arena(std::string("limits = { names_per_account = 1, "
                              "versions_per_day = 2, seats_per_account = 4 }") +
                  kShortLadder);
  const Client client = arena.NewAccount();
  Enter(client, "one", "solver", 1, "a");
  EXPECT_THAT(ErrorOf(RawBot(client, JoinAs("two")).Finish()),
              HasSubstr("may have 1 name on a ladder; play under one that "
                        "you have used, such as one"));
  Enter(client, "one", "solver", 1, "b");
  EXPECT_THAT(ErrorOf(RawBot(client, JoinAs("one")).Finish()),
              HasSubstr("2 new versions a day"));
  v1::Join wide = JoinAs("one");
  wide.set_version("a");
  wide.set_parallel(5);
  EXPECT_THAT(ErrorOf(RawBot(client, wide).Finish()),
              HasSubstr("4 matches at once"));
}

class FixedLevel : public ::testing::Test {
 protected:
  static std::string Config(const std::string& more = "") {
    return "[[ladder]]\nname = 'cup'\ngame = 'frogger'\nlevel = '" +
           DataPath("frogger/traffic-60-gap3.txt").string() + "'\n" + more;
  }

  static absl::StatusOr<v1::SubmitMovesResponse> Submit(
      const Client& client, const std::string& name, const std::string& moves) {
    v1::SubmitMovesRequest request;
    request.set_ladder("cup");
    request.set_bot(name);
    request.set_moves(moves);
    return client.SubmitMoves(request);
  }

  TestArena arena_{Config()};
  Client owner_ = arena_.NewAccount();
};

TEST_F(FixedLevel, RanksByBestScoreAndThenByWhoCameFirst) {
  EXPECT_THAT(Must(Submit(owner_, "first", "^^^^^^")).note(),
              HasSubstr("short"));
  Must(Submit(owner_, "second", "^^^^^^."));
  Must(Submit(owner_, "first", "."));
  Must(Submit(owner_, "first", "^^^^^^.."));
  Must(Submit(owner_, "dead", "v"));
  PlayAll(owner_, JoinAs("connected", "cup"));
  const v1::Leaderboard board = LeaderboardOf(owner_, "cup");
  ASSERT_THAT(NamesOn(board), ElementsAre("connected", "first", "second"));
  EXPECT_EQ(board.entries(0).rating(), 10);
  EXPECT_EQ(board.entries(1).rating(), 1);
  EXPECT_EQ(board.entries(1).matches(), 3);
}

TEST_F(FixedLevel, KeepsMovesAndParSecretUntilItCloses) {
  const Client rival = arena_.NewAccount();
  RawBot playing(owner_, JoinAs("live", "cup"));
  v1::WatchRequest watch;
  watch.set_match_id(playing.NextStart().match_id());
  EXPECT_TRUE(absl::IsPermissionDenied(
      rival.Watch(watch, [](auto&) { return false; })));

  const v1::Match match = Must(Submit(owner_, "mine", "^^^^^^")).match();
  EXPECT_TRUE(absl::IsPermissionDenied(rival.GetRecord(match.id()).status()));
  EXPECT_TRUE(Must(owner_.GetRecord(match.id())).par_withheld());

  // Nor does practice on the same level give its par away.
  v1::Join practice = JoinAs("sly", "cup");
  practice.mutable_practice()->set_with_par(true);
  practice.mutable_practice()->set_level_file(
      "  " + Must(rival.GetLevel("cup")).level_file());
  const v1::Match tried = PlayAll(rival, practice)[0];
  EXPECT_FALSE(tried.has_par() || Must(rival.GetMatch(tried.id())).has_par());
  EXPECT_EQ(Must(rival.GetRecord(tried.id())).par_record(), "");

  arena_.Restart(Config("closes = 2020-01-01T00:00:00Z"));
  const Client later = arena_.NewAccount();
  Await("the par", [&] { return Must(later.GetMatch(match.id())).has_par(); });
  EXPECT_NE(Must(later.GetRecord(match.id())).par_record(), "");
  EXPECT_THAT(ErrorOf(Submit(later, "late", ".")), HasSubstr("has closed"));
  EXPECT_THAT(NamesOn(LeaderboardOf(later, "cup")), ElementsAre("mine"));
}

TEST_F(FixedLevel, AdmitsOnlyWhomItsConfigNames) {
  arena_.Restart(Config("admits = ['moves']"));
  EXPECT_THAT(
      ErrorOf(RawBot(arena_.NewAccount(), JoinAs("bot", "cup")).Finish()),
      HasSubstr("does not admit connected bots"));
}

}  // namespace
}  // namespace botarena::test
