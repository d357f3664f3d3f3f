// How the lobby hands out the room that `live_matches` leaves.
#include "tests/server/engine_fixture.h"

namespace botarena::server {
namespace {

TEST_F(EngineTest, ALoneBotNeedsNoTickToBeginItsMatchesHoweverLowTheCap) {
  Start("limits.live_matches = 1\n");
  Peer& lone = Join("lone", "frogger", 5);
  test::Await("five results", [&] {
    for (int i = 0; i < 100; ++i) {
      engine_->mailbox().Drain();
      Serve(lone);
    }
    return lone.results.size() == 5;
  });
}

TEST_F(EngineTest, ABotThatFillsTheRoomLeavesSomeForATableOfSeveralSeats) {
  Start("lobby_wait_ms = 0\nlimits.live_matches = 2\n");
  Join("greedy", "frogger", /*matches=*/-1, /*parallel=*/8);
  const Peer& driver = Join("driver", "meanmax", 1);
  test::Await("the driver's start", [&] {
    for (int i = 0; i < 20; ++i) Turn();
    return !driver.bots.empty();
  });
}

}  // namespace
}  // namespace botarena::server
