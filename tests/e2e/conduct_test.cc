// Bots that misbehave. Each gets its own outcome, while a bystander's match
// goes on.
#include <gmock/gmock.h>

#include "tests/e2e/test_arena.h"

namespace botarena::test {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

class Conduct : public ::testing::Test {
 protected:
  void SetUp() override {
    v1::Join join = JoinAs("bystander");
    // With no clock, so that the tests can move time.
    join.mutable_practice()->mutable_clock();
    bystander_ = std::make_unique<RawBot>(arena_.NewAccount(), join);
    bystander_->GetReady();
  }

  void TearDown() override {
    EXPECT_EQ(
        bystander_->StayToTheEnd(bystander_->NextFrame()).seats(0).outcome(),
        v1::OUTCOME_FINISHED);
  }

  // The second frame, the first that has the usual 100 ms.
  static v1::Frame Begin(RawBot& bot) {
    bot.GetReady();
    bot.Stay(bot.NextFrame());
    return bot.NextFrame();
  }

  TestArena arena_;
  Client client_ = arena_.NewAccount();
  std::unique_ptr<RawBot> bystander_;
};

TEST_F(Conduct, AnOverrunComesOutOfTheBankAndTheNextFrameSaysSo) {
  RawBot bot(client_, JoinAs("slow"));
  v1::Frame frame = Begin(bot);
  EXPECT_EQ(frame.time_left_ms(), 100);
  arena_.Pass(200ms);  // The frame's time and the network's.
  bot.Stay(frame);
  frame = bot.NextFrame();
  EXPECT_EQ(frame.last_move(), v1::MOVE_FATE_ON_TIME);
  EXPECT_EQ(frame.bank_ms(), 5000);

  arena_.Pass(220ms);
  bot.Stay(frame);
  frame = bot.NextFrame();
  EXPECT_EQ(frame.last_move(), v1::MOVE_FATE_OVERRAN);
  EXPECT_EQ(frame.last_think_ms(), 220);
  EXPECT_EQ(frame.bank_ms(), 4980);
  EXPECT_EQ(bot.StayToTheEnd(frame).seats(0).outcome(), v1::OUTCOME_FINISHED);
}

TEST_F(Conduct, ASilentBotTimesOutAndItsLateMoveIsReported) {
  v1::Join join = JoinAs("late");
  join.set_matches(2);
  RawBot bot(client_, join);
  const v1::Frame frame = Begin(bot);
  arena_.Pass(5201ms);
  const v1::SeatResult result = bot.NextResult().seats(0);
  EXPECT_EQ(result.outcome(), v1::OUTCOME_TIMEOUT);
  EXPECT_EQ(result.frame(), 2);
  EXPECT_THAT(result.reason(), HasSubstr("100ms and the 5s left in the bank"));

  bot.GetReady();
  bot.Stay(frame);
  EXPECT_EQ(bot.NextDropped().fate(), v1::MOVE_FATE_LATE);
  EXPECT_EQ(bot.StayToTheEnd(bot.NextFrame()).frames(), 50);
}

TEST_F(Conduct, ASecondAnswerIsDroppedAndNotPlayedInTheNextFrame) {
  RawBot bot(client_, JoinAs("twice"));
  const v1::Frame frame = Begin(bot);
  bot.Stay(frame);
  v1::Move off_the_board;
  off_the_board.mutable_frogger()->set_hop(v1::frogger::DOWN);
  bot.Answer(frame, off_the_board);
  const v1::DroppedMove dropped = bot.NextDropped();
  EXPECT_EQ(dropped.fate(), v1::MOVE_FATE_REPEATED);
  EXPECT_EQ(dropped.frame(), 2);
  EXPECT_EQ(bot.StayToTheEnd(bot.NextFrame()).seats(0).outcome(),
            v1::OUTCOME_FINISHED);
}

TEST_F(Conduct, AnAnswerToAFrameNotYetSentIsDropped) {
  RawBot bot(client_, JoinAs("early"));
  const v1::Frame frame = Begin(bot);
  v1::Frame future = frame;
  future.set_number(3);
  bot.Stay(future);
  EXPECT_EQ(bot.NextDropped().fate(), v1::MOVE_FATE_WRONG_FRAME);
  EXPECT_EQ(bot.StayToTheEnd(frame).seats(0).outcome(), v1::OUTCOME_FINISHED);
}

TEST_F(Conduct, AMoveForAnotherBotsSeatIsNotPlayed) {
  RawBot bot(client_, JoinAs("meddler"));
  v1::Frame frame = Begin(bot);
  frame.set_seat_id(frame.seat_id() - 1);
  bot.Answer(frame, Resign("on the bystander's behalf"));
  EXPECT_EQ(bot.NextDropped().seat_id(), frame.seat_id());
}

TEST_F(Conduct, AnIllegalMoveEndsTheSeat) {
  RawBot bot(client_, JoinAs("illegal"));
  v1::Move move;
  move.mutable_frogger()->set_hop(static_cast<v1::frogger::Hop>(99));
  bot.Answer(Begin(bot), move);
  const v1::Match match = bot.NextResult();
  EXPECT_EQ(match.seats(0).outcome(), v1::OUTCOME_ILLEGAL_MOVE);
  EXPECT_EQ(match.frames(), 2);
  EXPECT_TRUE(bot.Finish().ok());
}

TEST_F(Conduct, AnOversizedMoveIsIllegal) {
  RawBot bot(client_, JoinAs("large"));
  v1::Move move;
  move.mutable_meanmax()->mutable_reaper()->set_message(
      std::string(20'000, 'x'));
  bot.Answer(Begin(bot), move);
  const v1::SeatResult result = bot.NextResult().seats(0);
  EXPECT_EQ(result.outcome(), v1::OUTCOME_ILLEGAL_MOVE);
  EXPECT_THAT(result.reason(), HasSubstr("the limit is 16384"));
}

TEST_F(Conduct, AnOversizedMessageEndsTheStream) {
  RawBot bot(client_, JoinAs("huge"));
  v1::Move move;
  move.set_log(std::string(5 << 20, 'x'));
  bot.Answer(Begin(bot), move);
  EXPECT_TRUE(absl::IsResourceExhausted(bot.Finish()));
}

TEST_F(Conduct, GivingUpIsLosingAndCannotClaimAnotherOutcome) {
  RawBot bot(client_, JoinAs("quitter"));
  bot.Answer(Begin(bot), Resign("\x1b[2Jbored", v1::OUTCOME_VOID));
  const v1::SeatResult result = bot.NextResult().seats(0);
  EXPECT_EQ(result.outcome(), v1::OUTCOME_LOST);
  EXPECT_EQ(result.reason(), "the bot gave up: \uFFFD[2Jbored");
}

TEST_F(Conduct, ABotThatNeverGetsReadyTimesOutAtFrameZero) {
  RawBot bot(client_, JoinAs("asleep"));
  bot.NextStart();
  arena_.Pass(10101ms);
  const v1::SeatResult result = bot.NextResult().seats(0);
  EXPECT_EQ(result.outcome(), v1::OUTCOME_TIMEOUT);
  EXPECT_EQ(result.frame(), 0);
}

TEST_F(Conduct, ABotThatWritesAndNeverReadsIsCutOff) {
  constexpr int kMatches = 8;
  constexpr int kFrames = 50'000;
  v1::Join join = JoinAs("deaf");
  join.set_matches(kMatches);
  join.set_parallel(kMatches);
  (*join.mutable_practice()->mutable_options())["length"] =
      std::to_string(kFrames);
  RawBot bot(client_, join);
  v1::PlayRequest blind;
  for (int i = 0; i < kMatches; ++i) {
    v1::Move& move = *blind.add_moves();
    move.set_seat_id(bot.GetReady().seat_id());
    move.mutable_frogger()->set_hop(v1::frogger::STAY);
  }
  // Past the last frame if need be: a slow server may be far behind, and Finish
  // would read what has piled up.
  for (int frame = 1;; ++frame) {
    for (v1::Move& move : *blind.mutable_moves()) move.set_frame(frame);
    if (!bot.Send(blind)) break;
  }
  EXPECT_TRUE(absl::IsCancelled(bot.Finish()));
  arena_.Pass(0s);
  arena_.Pass(31s);
  EXPECT_EQ(RawBot(client_, bot).NextResult().seats(0).outcome(),
            v1::OUTCOME_DISCONNECTED);
}

TEST_F(Conduct, AFloodOfAnswersEndsTheStream) {
  for (const auto& [in_a_message, cause] :
       {std::pair(105, "may hold 104 answers"),
        std::pair(100, "answered no frame")}) {
    RawBot bot(client_, JoinAs("flood"));
    const v1::Start start = bot.GetReady();
    v1::PlayRequest noise;
    for (int i = 0; i < in_a_message; ++i)
      noise.add_moves()->set_seat_id(start.seat_id());
    for (int i = 0; i < 110; ++i) bot.Send(noise);
    EXPECT_THAT(ErrorOf(bot.Finish()), HasSubstr(cause));
  }
}

TEST_F(Conduct, TheSdkSendsALogOrReasonThatIsNotUtf8) {
  const auto garble =
      +[](const v1::frogger::Start&, const v1::frogger::Frame&) {
        v1::Move move = Resign("caf\xE9");
        move.set_log("\xFF");
        return move;
      };
  const v1::Match match = PlayAll(client_, JoinAs("latin"), BotsOf(garble))[0];
  EXPECT_EQ(match.seats(0).reason(), "the bot gave up: caf\uFFFD");
  EXPECT_EQ(Must(client_.GetLogs(match.id())).entries(0).text(), "\uFFFD");
}

TEST_F(Conduct, JoiningTwiceIsRefused) {
  RawBot bot(client_, JoinAs("eager"));
  bot.NextStart();
  v1::PlayRequest again;
  *again.mutable_join() = JoinAs("eager");
  bot.Send(again);
  EXPECT_THAT(ErrorOf(bot.Finish()), HasSubstr("the first message"));
}

TEST_F(Conduct, AWrongOrMissingTokenIsRefused) {
  for (const char* token : {"", "wrong"}) {
    client_.set_token(token);
    EXPECT_TRUE(
        absl::IsUnauthenticated(RawBot(client_, JoinAs("stranger")).Finish()));
  }
}

TEST_F(Conduct, AnotherAccountsNameIsRefusedInAnyLetterCase) {
  PlayAll(client_, JoinAs("Mine"));
  const absl::Status status =
      RawBot(arena_.NewAccount(), JoinAs("mINE")).Finish();
  EXPECT_TRUE(absl::IsPermissionDenied(status));
  EXPECT_THAT(ErrorOf(status), HasSubstr("belongs to another account"));
  EXPECT_EQ(PlayAll(client_, JoinAs("mine"))[0].seats(0).bot(), "Mine");
}

TEST_F(Conduct, ABadJoinIsRefusedWithTheCause) {
  const auto refusal = [&](const std::function<void(v1::Join&)>& spoil) {
    v1::Join join = JoinAs("bot");
    spoil(join);
    return ErrorOf(RawBot(client_, join).Finish());
  };
  EXPECT_THAT(refusal([](auto& join) { join.set_ladder("shrot"); }),
              HasSubstr("choose from short"));
  EXPECT_THAT(refusal([](auto& join) { join.set_bot("builtin:solver"); }),
              HasSubstr("a bot's name is"));
  EXPECT_THAT(refusal([](auto& join) { join.set_version("\x1b"); }),
              HasSubstr("a version is"));
  EXPECT_THAT(refusal([](auto& join) { join.set_parallel(5000); }),
              HasSubstr("1 to 1024"));
  EXPECT_THAT(refusal([](auto& join) {
                join.mutable_practice()->set_level_file("\t");
              }),
              HasSubstr("a tab"));
  EXPECT_THAT(refusal([](auto& join) {
                join.mutable_practice()->add_opponents("self");
              }),
              HasSubstr("1 seat"));
  EXPECT_THAT(refusal([](auto& join) {
                join.mutable_practice()->mutable_clock()->set_frame_ms(-1);
              }),
              HasSubstr("each time of a clock"));
}

}  // namespace
}  // namespace botarena::test
