#include "sdk/match/referee.h"

#include <gmock/gmock.h>

#include "sdk/base/text.h"
#include "sdk/games/envelope.h"
#include "sdk/match/local_match.h"
#include "sdk/match/replay.h"
#include "tests/support/fixtures.h"

namespace botarena {
namespace {

using namespace std::chrono_literals;
using test::Must;

class ThreeSeats : public ::testing::Test {
 protected:
  void Begin(std::vector<Seating> seatings = {{"a"}, {"b"}, {"c"}}) {
    referee_.emplace(RulesFor(test::SeededLevel("meanmax", 1)),
                     Must(ParseClock("10s,1s,50ms,1s")), std::move(seatings));
    for (int seat = 0; seat < 3; ++seat) {
      v1::Start start;
      referee_->SendStart(seat, now_, start);
      referee_->OnReady(seat, now_);
    }
  }

  // Serves `seat` its frame, which it answers after `think`.
  v1::MoveFate Play(int seat, Duration think = 0ms) {
    frame_.Clear();
    referee_->SendFrame(seat, now_, frame_);
    v1::Move move;
    move.set_frame(frame_.number());
    move.mutable_meanmax()->mutable_reaper()->set_action(v1::meanmax::WAIT);
    return referee_->OnMove(seat, move, now_ += think);
  }

  void PlayFrame() {
    for (int seat = 0; seat < 3; ++seat) {
      if (!referee_->IsOut(seat)) Play(seat);
    }
  }

  std::optional<Referee> referee_;
  Instant now_;
  v1::Frame frame_;
};

TEST_F(ThreeSeats, SeatsServedInTurnAreEachChargedOnlyTheirOwnTime) {
  Begin();
  PlayFrame();
  for (int seat = 0; seat < 3; ++seat)
    EXPECT_EQ(Play(seat, 50ms), v1::MOVE_FATE_ON_TIME);
}

TEST_F(ThreeSeats, TheBankAbsorbsOverrunsUntilItIsEmptyAndNeverRefills) {
  Begin();
  PlayFrame();
  for (int overrun = 0; overrun < 50; ++overrun) {
    ASSERT_EQ(Play(0, 70ms), v1::MOVE_FATE_OVERRAN);
    EXPECT_EQ(frame_.bank_ms(), 1000 - 20 * overrun);
    Play(1);
    Play(2);
    PlayFrame();
  }
  EXPECT_EQ(Play(0, 50ms + 1us), v1::MOVE_FATE_LATE);
  EXPECT_TRUE(referee_->IsOut(0));
  EXPECT_FALSE(referee_->over());
}

TEST_F(ThreeSeats, WithoutAHandshakeTheTimeToGetReadyJoinsTheFirstFrame) {
  Begin({{"a", "", {.has_handshake = false}},
         {"b"},
         {"c", "", {.exempt = true}}});
  EXPECT_EQ(Play(0, 11s), v1::MOVE_FATE_ON_TIME);
  EXPECT_EQ(Play(1, 11s), v1::MOVE_FATE_LATE);
  EXPECT_EQ(Play(2, 1h), v1::MOVE_FATE_ON_TIME);
}

TEST_F(ThreeSeats, AMoveStandsIfItsSeatLeavesAndTheRecordReplays) {
  Begin();
  Play(0);
  referee_->Remove(0, {v1::OUTCOME_DISCONNECTED, "gone"});
  Play(1);
  Play(2);
  while (!referee_->over()) PlayFrame();
  const v1::Record record = referee_->Record();
  EXPECT_EQ(record.seats(0).moves_size(), 1);
  EXPECT_EQ(record.seats(0).result().outcome(), v1::OUTCOME_DISCONNECTED);
  EXPECT_EQ(test::ErrorOf(Replay::Open(record)), "OK");
}

TEST_F(ThreeSeats, AVoidMatchReplaysAsFarAsItGot) {
  Begin();
  PlayFrame();
  Play(0);
  referee_->Void("the host failed");
  Replay replay = Must(Replay::Open(referee_->Record()));
  replay.Seek(200);
  EXPECT_EQ(replay.state().frames(), 1);
}

TEST(SeatClock, TimeSpentGettingReadyIsNotGivenAgain) {
  SeatClock clock(Must(ParseClock("10s,1s,50ms,0")), {.has_handshake = false});
  clock.Start(0, Instant());
  clock.Stop(Instant(7s));
  clock.Start(1, Instant());
  EXPECT_EQ(clock.deadline(), Instant(4s));
}

TEST(Referee, PaddedMovesCannotGrowARecordWithoutEnd) {
  v1::Move padded;
  padded.mutable_maze()->set_action(v1::maze::LEFT);
  padded.mutable_maze()->set_map(std::string(16'000, 'x'));
  const v1::Record record = PlayScript(test::SeededLevel("maze", 1), "padder",
                                       std::vector(200, padded))
                                .record;
  EXPECT_EQ(record.seats(0).result().outcome(), v1::OUTCOME_ILLEGAL_MOVE);
  EXPECT_EQ(record.frames(), 130);
}

TEST(MatchLog, AnyBytesBecomeValidTextWithinTheLimit) {
  for (const std::string piece :
       {"\xF0\x80\x80\x80", "\x80", "\xE2\x82", "\u20AC", "a"}) {
    std::string text;
    while (text.size() < 2 * kMaxLogBytesPerFrame) text += piece;
    const std::string trimmed = TrimLog(text);
    EXPECT_LE(trimmed.size(), kMaxLogBytesPerFrame);
    EXPECT_EQ(RepairUtf8(trimmed), trimmed);
    EXPECT_THAT(trimmed, ::testing::StartsWith("[...]"));
  }
}

TEST(MatchLog, KeepsTheEndOfALongEntryAndTheNewestFrames) {
  MatchLog log;
  for (int frame = 1; frame <= 1000; ++frame)
    log.Add(0, frame, std::string(9000, '\xC3') + "end");
  size_t bytes = 0;
  for (const v1::LogEntry& entry : log.Entries()) bytes += entry.text().size();
  EXPECT_LE(bytes, kMaxLogBytesPerSeat);
  EXPECT_EQ(log.Entries().back().frame(), 1000);
  EXPECT_THAT(log.Entries().back().text(), ::testing::EndsWith("\uFFFDend"));
}

}  // namespace
}  // namespace botarena
