// The engine's small parts, each on its own.
#include <gmock/gmock.h>

#include "sdk/base/random.h"
#include "server/engine/engine_clock.h"
#include "server/engine/outbox.h"
#include "server/ranking/solo.h"
#include "server/spectate/broadcast.h"
#include "server/store/totals.h"
#include "server/support/rate_limit.h"
#include "tests/support/fixtures.h"

namespace botarena::server {
namespace {

using namespace std::chrono_literals;

TEST(HostClock, StandsStillWhileATickIsOverdue) {
  Instant real;
  Duration worked = 0ms;
  HostClock clock([&real] { return real; }, [&worked] { return worked; });
  clock.Tick();
  real += 21ms;
  EXPECT_EQ(clock.Tick(), 0ms);
  const Instant sent = clock.Now();
  real += 523ms;
  // A move that is handled before the late tick is not charged either.
  EXPECT_EQ(clock.Now() - sent, 23ms);
  EXPECT_EQ(clock.Tick(), 500ms);
  real += 10ms;
  EXPECT_EQ(clock.Now() - sent, 33ms);

  // The engine's own work is credited too, but is no stall.
  real += 5s;
  worked += 5s;
  EXPECT_EQ(clock.Tick(), 0ms);
  EXPECT_EQ(clock.Now() - sent, 46ms);
}

TEST(Outbox, SplitsWhatWouldNotFitOneMessageAndKeepsTheOrder) {
  Outbox outbox([] {});
  v1::Start start;
  start.set_match_id(std::string(18'000, 'x'));
  for (uint32_t id = 0; id < 300; ++id) {
    start.set_seat_id(id);
    outbox.Add(start);
  }
  EXPECT_TRUE(outbox.backed_up());
  uint32_t next_id = 0;
  for (v1::PlayResponse message; outbox.Take(message);) {
    EXPECT_LT(message.starts_size() * 18'000, 2 << 20);
    for (const v1::Start& taken : message.starts())
      EXPECT_EQ(taken.seat_id(), next_id++);
  }
  EXPECT_EQ(next_id, 300);
}

TEST(Broadcast, AReaderGetsEveryViewAndAStalledOneABoundedTail) {
  Broadcast broadcast;
  v1::Match match;
  match.set_id("id");
  const auto channel = broadcast.Open({match});
  EXPECT_FALSE(channel->watched());
  auto reading = test::Must(broadcast.Watch("id", 0));
  auto stalled = test::Must(broadcast.Watch("id", 0));
  v1::View view;
  for (int frame = 0; frame < 20'000; ++frame) {
    view.set_frame(frame);
    channel->Publish(view, /*is_new=*/true);
    ASSERT_EQ(reading->Take().views(0).frame(), frame);
  }
  broadcast.Close(match);
  v1::WatchResponse tail;
  while (!tail.has_ended()) tail.MergeFrom(stalled->Take());
  EXPECT_LE(tail.views_size(), Spectator::kMostQueued);
  EXPECT_EQ(tail.views().rbegin()->frame(), 19'999);

  reading = stalled = nullptr;
  channel->Publish(view, /*is_new=*/true);
  EXPECT_FALSE(channel->watched());
}

TEST(RateLimit, AllowsABurstAndThenItsRateToEachCaller) {
  RateLimit limit("calls", /*burst=*/3, /*per_minute=*/60);
  const Instant now;
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(limit.Take(1, now).ok());
  EXPECT_EQ(test::ErrorOf(limit.Take(1, now)),
            "too many calls; the limit is 60 a minute");
  EXPECT_TRUE(limit.Take(2, now).ok());
  EXPECT_TRUE(limit.Take(1, now + 1s).ok());
  EXPECT_FALSE(limit.Take(1, now + 1s).ok());
}

TEST(PercentOfPar, TheIntervalHoldsTheTruthForABotThatSometimesDies) {
  Random random(1);
  for (const double survival : {0.1, 0.5, 0.9}) {
    int held = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      PercentTotals totals = {.matches = 20, .best = ToParUnits(100)};
      for (int match = 0; match < totals.matches; ++match) {
        const double percent =
            random.Fraction() < survival ? 80 + 20 * random.Fraction() : 0;
        const int64_t units = ToParUnits(percent);
        totals.sum += units;
        totals.sum_of_squares += units * units;
      }
      v1::Standing standing;
      RateByPercent(totals, standing);
      held +=
          standing.low() <= 90 * survival && 90 * survival <= standing.high();
    }
    EXPECT_GE(held, 1860) << survival;
  }
}

TEST(PercentOfPar, TakingAMatchOutLeavesNothingOfIt) {
  for (const double percent : {100.0 / 3, 200.0 / 3}) {
    // The other match scored 0.
    const int64_t units = ToParUnits(percent);
    PercentTotals totals = {.matches = 2,
                            .sum = units,
                            .sum_of_squares = units * units,
                            .best = units};
    RemoveMatch(percent, totals);
    v1::Standing standing;
    RateByPercent(totals, standing);
    EXPECT_EQ(standing.rating(), 0) << percent;
    EXPECT_EQ(standing.low(), 0) << percent;
  }
}

}  // namespace
}  // namespace botarena::server
