// The engine with its real pools and store, and no transport. These are the
// tests that ThreadSanitizer runs.
#include "server/engine/engine.h"

#include <gmock/gmock.h>

#include <thread>

#include "server/ranking/leaderboards.h"
#include "tests/server/engine_fixture.h"

namespace botarena::server {
namespace {

using namespace std::chrono_literals;

TEST_F(EngineTest, AnOverloadedHostTimesNobodyOut) {
  // Each pass over the bots takes this host 900 ms, nine times a frame's time.
  Instant real;
  HostClock host([&real] { return real; });
  Start("", host);
  for (int i = 0; i < 8; ++i)
    Join("bot" + std::to_string(i), "frogger", 16, 16);
  for (Peer& peer : peers_) {
    while (peer.results.size() < 16) {
      // Starts are made on other threads, in real time.
      if (std::ranges::any_of(peers_, [](const Peer& any) {
            return any.bots.size() > any.results.size();
          }))
        real += 900ms;
      Turn();
    }
    for (const v1::Match& match : peer.results)
      EXPECT_EQ(match.seats(0).outcome(), v1::OUTCOME_FINISHED);
  }
}

TEST_F(EngineTest, MatchesBeyondTheCapWaitAndTakeTurns) {
  Start("limits.live_matches = 4\n");
  const Peer& greedy = Join("greedy", "frogger", 40, 40);
  const Peer& modest = Join("modest", "frogger", 2);
  RunUntil([&] {
    EXPECT_LE(services_->broadcast.ListRunning().size(), 4);
    return modest.results.size() == 2;
  });
  EXPECT_LT(greedy.results.size(), 20);
  RunUntilResults(greedy, 40);
}

TEST_F(EngineTest, AStreamThatDropsBeforeItEntersGetsNoSession) {
  Start();
  v1::Join join;
  join.set_ladder("frogger");
  Stream stream = {.outbox = Outbox([] {}), .opened = true};
  engine_->streams().OnDrop(stream);
  EXPECT_TRUE(absl::IsAborted(engine_->streams().Enter(
      stream, AdmitPractice(services_->config, kNoAccount, join))));
  EXPECT_EQ(stream.session, nullptr);
}

TEST_F(EngineTest, SpectatorsAndQueriesRunBesideTheMatchesUntilItStops) {
  Start("lobby_wait_ms = 0\n");
  std::atomic<int> matches_seen = 0;
  const std::jthread onlooker([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const auto spectator = services_->broadcast.Follow("meanmax", kNoAccount);
      while (!stop.stop_requested() && !spectator->Take().has_ended())
        std::this_thread::yield();
      ++matches_seen;
      for (const Ladder* ladder : services_->config.ladders->current()) {
        Must(ReadLeaderboard(*services_->store, services_->ratings, *ladder,
                             {}));
      }
    }
  });
  Join("frog", "frogger", -1, 4);
  const Peer& reaper = Join("reaper", "meanmax", -1, 2);
  RunUntil([&] { return matches_seen >= 3; });
  engine_->Stop();
  RunUntil([&] { return engine_->stopped(); });
  EXPECT_TRUE(reaper.stream->outbox.closing().has_value());
  EXPECT_TRUE(services_->broadcast.ListRunning().empty());
}

TEST_F(EngineTest, TheHouseFillsEmptySeatsAfterOneShortWait) {
  Start();
  const Peer& alone = Join("alone", "meanmax", 6);
  clock_.Advance(1999ms);
  Turn();
  EXPECT_EQ(alone.stream->session->begun, 0);
  clock_.Advance(1ms);
  RunUntilResults(alone, 6);
  int in_first_seat = 0;
  for (const v1::Match& match : alone.results) {
    EXPECT_EQ(NamesIn(match).count("builtin:greedy"), 2);
    in_first_seat += match.seats(0).bot() == "alone";
  }
  EXPECT_EQ(in_first_seat, 2);
}

TEST_F(EngineTest, SixBotsDoNotStayInTheSameTwoMatches) {
  Start();
  for (const char* name : {"a", "b", "c", "d", "e", "f"})
    Join(name, "meanmax", -1);
  RunUntilResults(peers_.front(), 30);
  std::set<std::string> met;
  for (const v1::Match& match : peers_.front().results)
    met.merge(NamesIn(match));
  EXPECT_THAT(met, ::testing::ElementsAre("a", "b", "c", "d", "e", "f"));
}

TEST_F(EngineTest, AmongStrangersAnAccountHasOneSeatAndALimitedShareOfARival) {
  Start(
      "lobby_wait_ms = 0\nlimits = { self_play = false, rival_share_percent = "
      "50 }\n");
  for (const char* name : {"ann-1", "ann-2", "bob"}) Join(name, "meanmax", -1);
  const Peer& bob = peers_.back();
  RunUntilResults(bob, 40);
  int against_ann = 0;
  for (const v1::Match& match : bob.results) {
    const size_t anns =
        NamesIn(match).count("ann-1") + NamesIn(match).count("ann-2");
    EXPECT_LE(anns, 1);
    against_ann += anns > 0;
  }
  EXPECT_GE(against_ann, 10);
  EXPECT_LE(against_ann, 21);
}

}  // namespace
}  // namespace botarena::server
