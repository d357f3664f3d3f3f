#include <gmock/gmock.h>

#include <future>
#include <latch>
#include <list>

#include "tests/e2e/installation.h"
#include "tests/e2e/test_arena.h"

namespace botarena::test {
namespace {

using ::testing::HasSubstr;

// Watches on a connection and a thread of its own, and returns once it has seen
// a view. `then` is called on that thread before it reads on.
std::future<v1::WatchResponse> StartWatching(
    const TestArena& arena, const v1::WatchRequest& request,
    const std::function<void()>& then = [] {}) {
  const auto seen = std::make_shared<std::latch>(1);
  auto watching = std::async(std::launch::async, [&arena, request, then, seen] {
    v1::WatchResponse all;
    Must(arena.Anonymous().Watch(request, [&](const v1::WatchResponse& news) {
      const bool is_first = all.views().empty() && !news.views().empty();
      all.MergeFrom(news);
      if (is_first) {
        seen->count_down();
        then();
      }
      return !news.has_ended();
    }));
    return all;
  });
  seen->wait();
  return watching;
}

// Calls on one connection, each on a thread, that watch until they are ended.
class Crowd {
 public:
  // Returns once each has seen a view or been refused.
  Crowd(Client client, const v1::WatchRequest& request, int calls)
      : client_(std::move(client)) {
    for (int i = 0; i < calls; ++i) {
      std::promise<void> answered;
      const std::future<void> answer = answered.get_future();
      threads_.emplace_back([this, request, answered = std::move(answered)](
                                const std::stop_token& stop) mutable {
        bool seen = false;
        const absl::Status status = client_.Watch(
            request,
            [&](auto& /*news*/) {
              if (!std::exchange(seen, true)) answered.set_value();
              return true;
            },
            stop);
        if (absl::IsResourceExhausted(status)) ++turned_away_;
        if (!seen) answered.set_value();
      });
      answer.wait();
    }
  }

  int turned_away() const { return turned_away_; }

 private:
  const Client client_;
  std::atomic<int> turned_away_ = 0;
  std::list<std::jthread> threads_;
};

TEST(Watch, ASpectatorSeesEveryFrameAndNoSeedUntilTheEnd) {
  TestArena arena;
  RawBot bot(arena.NewAccount(), JoinAs("star"));
  bot.GetReady();
  const v1::Frame first = bot.NextFrame();
  v1::WatchRequest ladder;
  ladder.set_ladder("short");
  auto watching = StartWatching(arena, ladder);
  v1::ListMatchesRequest running;
  running.set_live(true);
  const v1::Match listed =
      Must(arena.Anonymous().ListMatches(running)).matches(0);
  EXPECT_THAT(ErrorOf(arena.Anonymous().GetRecord(listed.id())),
              HasSubstr("no finished match"));

  const v1::Match result = bot.StayToTheEnd(first);
  const v1::WatchResponse live = watching.get();
  EXPECT_FALSE(listed.has_seed() || listed.has_par() ||
               live.began().has_seed());
  EXPECT_EQ(live.ended().seed(), result.seed());
  ASSERT_EQ(live.views_size(), 51);

  // The finished match gives the same views, from its record.
  const v1::WatchResponse replayed =
      StartWatching(arena, MatchCalled(result.id())).get();
  ASSERT_EQ(replayed.views_size(), 51);
  for (int i = 0; i <= 50; ++i) {
    EXPECT_EQ(replayed.views(i).DebugString(), live.views(i).DebugString());
  }
}

TEST(Watch, AStalledSpectatorHoldsUpNobodyAndSkipsAhead) {
  constexpr int kFrames = 50'000;
  TestArena arena;
  v1::Join join = JoinAs("marathon");
  (*join.mutable_practice()->mutable_options())["length"] =
      std::to_string(kFrames);
  std::latch played(1);
  std::future<v1::WatchResponse> stalled;
  v1::Match result;
  Must(Play(
      arena.NewAccount(), Builtin("frogger", "solver"),
      {.join = join,
       .on_start =
           [&](const v1::Start& start) {
             stalled = StartWatching(arena, MatchCalled(start.match_id()),
                                     [&] { played.wait(); });
           },
       .on_result = [&](const v1::Result& own) { result = own.match(); }}));
  played.count_down();
  EXPECT_EQ(result.frames(), kFrames);
  const v1::WatchResponse seen = stalled.get();
  EXPECT_EQ(seen.views().rbegin()->frame(), kFrames);
  EXPECT_EQ(seen.ended().id(), result.id());
}

TEST(Watch, SpectatorsBeyondTheLimitAreRefused) {
  TestArena arena(std::string("limits.spectators = 1\n") + kShortLadder);
  RawBot bot(arena.NewAccount(), JoinAs("star"));
  const v1::WatchRequest request = MatchCalled(bot.GetReady().match_id());
  auto first = StartWatching(arena, request);
  EXPECT_THAT(
      ErrorOf(arena.Anonymous().Watch(request, [](auto&) { return false; })),
      HasSubstr("limit of 1 spectators"));
  bot.StayToTheEnd(bot.NextFrame());
  EXPECT_TRUE(first.get().has_ended());
}

TEST(Watch, AClientThatTookEveryPlaceGivesUpAShareToEachWhoComes) {
  TestArena arena(std::string("limits.spectators = 12\n") + kShortLadder);
  RawBot bot(arena.NewAccount(), JoinAs("star"));
  const v1::WatchRequest request = MatchCalled(bot.GetReady().match_id());
  const Crowd greedy(arena.NewAccount(), request, 12);
  EXPECT_EQ(greedy.turned_away(), 0);
  const Crowd latecomer(arena.Anonymous(), request, 12);
  EXPECT_EQ(latecomer.turned_away(), 6);
  Await("the greedy one's share", [&] { return greedy.turned_away() == 6; });
}

TEST(Watch, AClassOf300WatchesByDefaultAndTakesNoThreads) {
  Installation installation;
  installation.StartServer(
      "house_matches = 0\n[[ladder]]\nname = 'frogger'\nclock = 'off'");
  const Client pupil =
      Must(Client::Connect(Must(Endpoint::Parse(installation.address()))));
  Client player = pupil;
  player.set_token(Must(player.Register()).token());
  RawBot bot(player, JoinAs("star", "frogger"));
  const v1::WatchRequest request = MatchCalled(bot.GetReady().match_id());
  const auto count_threads = [&] {
    using Entries = std::filesystem::directory_iterator;
    return std::distance(
        Entries("/proc/" + std::to_string(installation.server().pid()) +
                "/task"),
        Entries());
  };
  const int64_t before = count_threads();
  const Crowd pupils(pupil, request, 300);
  EXPECT_EQ(pupils.turned_away(), 0);
  EXPECT_LT(count_threads() - before, 30);
}

}  // namespace
}  // namespace botarena::test
