// Streams that drop, and hosts that stall or stop.
#include <gmock/gmock.h>

#include <future>

#include "tests/e2e/relay.h"
#include "tests/e2e/test_arena.h"
#include "tests/support/spawn.h"

namespace botarena::test {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

class Resume : public ::testing::Test {
 protected:
  // The server learns of it at once, but on another thread.
  void HangUp(RawBot& bot) {
    bot.HangUp();
    bot.Finish().IgnoreError();
    Must(client_.ListLadders());  // Follows it on the same connection.
    arena_.Pass(0s);
  }

  v1::SeatResult StoredResult(const std::string& match_id) {
    Await("the result", [&] { return client_.GetMatch(match_id).ok(); });
    return Must(client_.GetMatch(match_id)).seats(0);
  }

  TestArena arena_;
  Client client_ = arena_.NewAccount();
};

TEST_F(Resume, ABotThatHangsUpIsDisconnectedAndGetsNothing) {
  RawBot bot(client_, JoinAs("gone"));
  const std::string id = bot.GetReady().match_id();
  bot.NextFrame();
  HangUp(bot);
  arena_.Pass(31s);
  EXPECT_EQ(StoredResult(id).outcome(), v1::OUTCOME_DISCONNECTED);
  Await("its par",
        [&] { return LeaderboardOf(client_, "short").total() == 1; });
  EXPECT_EQ(LeaderboardOf(client_, "short").entries(0).rating(), 0);
}

TEST_F(Resume, AMatchWaitsOnceOffTheClockAndSendsTheCurrentFrameAgain) {
  RawBot first(client_, JoinAs("back"));
  const v1::Start start = first.GetReady();
  first.Stay(first.NextFrame());
  const v1::Frame unanswered = first.NextFrame();
  HangUp(first);
  arena_.Pass(29s);

  RawBot second(client_, first);
  EXPECT_EQ(second.NextStart().frogger().traffic(0),
            start.frogger().traffic(0));
  const v1::Frame again = second.NextFrame();
  EXPECT_EQ(again.SerializeAsString(), unanswered.SerializeAsString());

  HangUp(second);
  arena_.Pass(1s);
  RawBot third(client_, second);
  const v1::Frame on_the_clock = third.NextFrame();
  EXPECT_EQ(on_the_clock.time_left_ms(), 0);
  EXPECT_EQ(on_the_clock.bank_ms(), 4100);
  EXPECT_EQ(third.StayToTheEnd(on_the_clock).seats(0).outcome(),
            v1::OUTCOME_FINISHED);
}

TEST_F(Resume, AResultThatWasMissedIsRepeatedOnlyIfAskedFor) {
  RawBot bot(client_, JoinAs("unsure"));
  bot.GetReady();
  const std::string id = bot.StayToTheEnd(bot.NextFrame()).id();
  EXPECT_EQ(RawBot(client_, bot, 0).NextResult().id(), id);
  EXPECT_THROW(RawBot(client_, bot, 1).NextResult(), std::runtime_error);
  arena_.Pass(2min);
  EXPECT_THAT(ErrorOf(RawBot(client_, bot).Finish()),
              HasSubstr("nothing to resume"));
}

TEST_F(Resume, AMatchWithNoClockOutlivesItsStreamUntilAnIdleHour) {
  v1::Join join = JoinAs("debugged");
  join.mutable_practice()->mutable_clock();
  RawBot first(client_, join);
  const std::string id = first.GetReady().match_id();
  EXPECT_FALSE(first.NextFrame().has_time_left_ms());
  HangUp(first);
  arena_.Pass(59min);

  RawBot second(client_, first);
  second.Stay(second.NextFrame());
  EXPECT_EQ(second.NextFrame().number(), 2);
  HangUp(second);
  arena_.Pass(61min);
  EXPECT_EQ(StoredResult(id).outcome(), v1::OUTCOME_DISCONNECTED);
}

// Fails the match if it is shown a frame twice.
class Interfering : public Bot {
 public:
  explicit Interfering(std::function<void()> at_frame_20)
      : at_frame_20_(std::move(at_frame_20)) {}

  std::optional<v1::Move> Begin(const v1::Start& start) override {
    return solver_->Begin(start);
  }

  v1::Move Play(const v1::Frame& frame) override {
    if (frame.number() != ++frames_) return Resign("a frame came out of turn");
    if (frames_ == 20) at_frame_20_();
    return solver_->Play(frame);
  }

 private:
  std::function<void()> at_frame_20_;
  std::unique_ptr<Bot> solver_ = Builtin("frogger", "solver")();
  int frames_ = 0;
};

TEST_F(Resume, TheSdkNoticesAConnectionThatDiesInSilenceAndPlaysOn) {
  Relay relay(arena_.port());
  Client far = Must(Client::Connect(Endpoint{{"127.0.0.1", relay.port()}}));
  far.set_token(client_.token());
  const auto matches = PlayAll(far, JoinAs("roaming"), [&] {
    return std::make_unique<Interfering>([&] { relay.GoSilent(); });
  });
  ASSERT_EQ(matches.size(), 1);
  EXPECT_EQ(matches[0].seats(0).outcome(), v1::OUTCOME_FINISHED)
      << matches[0].seats(0).reason();
}

TEST_F(Resume, AStoppedSdkBotLeavesAtOnceAndHasItsResult) {
  std::stop_source stop;
  std::vector<v1::Outcome> outcomes;
  Must(Play(client_,
            [&] {
              return std::make_unique<Interfering>(
                  [&] { stop.request_stop(); });
            },
            {.join = JoinAs("leaver"),
             .on_result =
                 [&](const v1::Result& result) {
                   outcomes.push_back(result.match().seats(0).outcome());
                 },
             .stop = stop.get_token()}));
  EXPECT_THAT(outcomes, ::testing::ElementsAre(v1::OUTCOME_DISCONNECTED));
}

TEST_F(Resume, AHostThatStallsForOverASecondVoidsTheMatch) {
  RawBot bot(client_, JoinAs("unlucky"));
  bot.GetReady();
  arena_.clock().Stall(900ms);
  arena_.Pass(0s);
  bot.Stay(bot.NextFrame());
  bot.NextFrame();
  arena_.clock().Stall(1500ms);
  const v1::SeatResult result = bot.NextResult().seats(0);
  EXPECT_EQ(result.outcome(), v1::OUTCOME_VOID);
  EXPECT_THAT(result.reason(), HasSubstr("stalled for 1.5s"));
  EXPECT_EQ(LeaderboardOf(client_, "short").total(), 0);
}

TEST_F(Resume, AStoppingServerVoidsItsMatchesAndSaysWhy) {
  v1::Join join = JoinAs("cut-short");
  join.set_matches(5);
  RawBot bot(client_, join);
  bot.GetReady();
  bot.NextFrame();
  const auto stopping = std::async(std::launch::async, [&] { arena_.Stop(); });
  EXPECT_EQ(bot.NextResult().seats(0).outcome(), v1::OUTCOME_VOID);
  EXPECT_TRUE(bot.Finish().ok());
  EXPECT_EQ(bot.farewell(), "the server is shutting down");
}

}  // namespace
}  // namespace botarena::test
