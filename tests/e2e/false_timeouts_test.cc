// A server that has fallen behind does not blame the bots for it.
#include <gtest/gtest.h>

#include <latch>
#include <list>
#include <thread>

#include "tests/e2e/test_arena.h"

namespace botarena::test {
namespace {

// The engine is held up until its next tick is due. Then the bots move, and
// that tick finds their deadlines past. So it must wait its turn behind the
// moves, although its alarm rang before they came.
TEST(FalseTimeouts, MovesThatHaveReachedTheServerGoBeforeItsNextTick) {
  std::latch held(1);
  std::latch released(1);
  TestArena arena;
  const Client client = arena.NewAccount();
  std::list<std::pair<RawBot, v1::Frame>> bots;
  for (const char* name : {"one", "two", "three"}) {
    auto& [bot, frame] =
        bots.emplace_back(RawBot(client, JoinAs(name)), v1::Frame());
    bot.GetReady();
    frame = bot.NextFrame();
  }

  FakeClock& clock = arena.clock();
  clock.AtNextTick([&] {
    held.count_down();
    released.wait();
    clock.AtNextTick([&] { clock.Advance(std::chrono::minutes(30)); });
  });
  held.wait();
  // The alarm runs on real time. If it rings later still, the test passes.
  std::this_thread::sleep_for(5 * server::kTickInterval);
  for (auto& [bot, frame] : bots) EXPECT_TRUE(bot.Stay(frame));
  // It follows the moves on their connection, and needs no engine.
  EXPECT_TRUE(client.ListLadders().ok());
  released.count_down();

  for (auto& [bot, frame] : bots) {
    const v1::SeatResult result = bot.NextResult().seats(0);
    // The first frame was answered, and the second truly was not.
    EXPECT_EQ(result.outcome(), v1::OUTCOME_TIMEOUT);
    EXPECT_EQ(result.frame(), 2);
  }
}

}  // namespace
}  // namespace botarena::test
