// The referee with rules that take turns, answer late and fail.
#include "sdk/match/rules.h"

#include <gmock/gmock.h>

#include "sdk/match/local_match.h"
#include "sdk/match/referee.h"
#include "tests/support/fixtures.h"

namespace botarena {
namespace {

using namespace std::chrono_literals;

// Says what the test has put in `answer`, and notes who moved in each step.
class ScriptedRules final : public Rules {
 public:
  absl::StatusOr<const Position*> Poll() override {
    if (!answer.ok()) return answer.status();
    return *answer ? &**answer : nullptr;
  }
  void Step(absl::Span<const botarena::Answer> answers) override {
    std::string& step = steps.emplace_back();
    for (const botarena::Answer& each : answers) step += each.move ? 'x' : '-';
    answer = std::nullopt;
  }
  void WriteStart(int, v1::Start&) const override {}
  void WriteFrame(int, v1::Frame&) const override {}
  v1::View View(Sight) const override {
    v1::View view;
    view.set_frame(static_cast<int>(steps.size()));
    return view;
  }
  void WriteRecord(v1::Record&) const override {}
  void WriteResults(v1::Record& record) const override {
    for (auto& seat : *record.mutable_seats())
      seat.mutable_result()->set_rank(1);
  }

  absl::StatusOr<std::optional<Position>> answer = std::optional<Position>();
  std::vector<std::string> steps;
};

class LateRules : public ::testing::Test {
 protected:
  LateRules() {
    for (int seat = 0; seat < 2; ++seat) {
      v1::Start start;
      referee_.SendStart(seat, now_, start);
      referee_.OnReady(seat, now_);
    }
  }

  void Answer(absl::StatusOr<std::optional<Position>> answer) {
    rules_->answer = std::move(answer);
    referee_.OnRules();
  }
  void Ask(int seat) {
    Answer(Position{.seats = {{.is_asked = seat == 0, .score = 3},
                              {.is_asked = seat == 1, .score = 4}}});
  }

  v1::Frame Play(int seat, Duration think) {
    v1::Frame frame;
    referee_.SendFrame(seat, now_, frame);
    v1::Move move;
    move.set_frame(frame.number());
    EXPECT_EQ(referee_.OnMove(seat, move, now_ += think),
              v1::MOVE_FATE_ON_TIME);
    return frame;
  }

  // "F" for each seat to which a frame is due.
  std::string Due() const {
    std::string due;
    for (int seat = 0; seat < 2; ++seat)
      due += referee_.DueTo(seat) == Referee::Due::kFrame ? 'F' : '-';
    return due;
  }

  ScriptedRules* rules_ = new ScriptedRules;
  Referee referee_{std::unique_ptr<Rules>(rules_),
                   test::Must(ParseClock("10s,1s,50ms,1s")),
                   {{"a"}, {"b"}}};
  Instant now_;
};

TEST_F(LateRules, NoFrameIsDueAndNoClockRunsWhileTheyThink) {
  referee_.OnTime(now_ += 1h);
  EXPECT_EQ(Due(), "--");
  Ask(0);
  EXPECT_EQ(Due(), "F-");
  Play(0, 1ms);
  referee_.OnTime(now_ += 1h);
  EXPECT_EQ(Due(), "--");
  EXPECT_FALSE(referee_.IsOut(0) || referee_.IsOut(1) || referee_.over());
}

TEST_F(LateRules, SeatsMayTakeTurnsAndEachGetsTheTimeOfAFirstFrame) {
  Ask(0);
  EXPECT_EQ(Play(0, 900ms).score(), 3);
  Ask(1);
  EXPECT_THAT(referee_.View().think_ms(), ::testing::ElementsAre(900, 0));
  EXPECT_EQ(Due(), "-F");
  v1::Move out_of_turn;
  out_of_turn.set_frame(2);
  EXPECT_EQ(referee_.OnMove(0, out_of_turn, now_), v1::MOVE_FATE_WRONG_FRAME);
  const v1::Frame first = Play(1, 800ms);
  EXPECT_EQ(first.number(), 2);
  EXPECT_EQ(first.time_left_ms(), 1000);
  Ask(0);
  EXPECT_EQ(Play(0, 1ms).time_left_ms(), 50);
  EXPECT_THAT(rules_->steps, ::testing::ElementsAre("x-", "-x", "x-"));

  const Position::Seat done = {.end = SeatEnd{v1::OUTCOME_FINISHED, ""}};
  Answer(Position{.over = true, .seats = {done, done}});
  ASSERT_TRUE(referee_.over());
  const v1::Record record = referee_.Record();
  EXPECT_EQ(record.seats(0).moves_size(), 2);
  EXPECT_EQ(record.seats(1).moves_size(), 1);
  EXPECT_EQ(record.seats(1).result().rank(), 1);
}

TEST_F(LateRules, AFrameThatAsksNobodyIsAStep) {
  Ask(-1);
  EXPECT_THAT(rules_->steps, ::testing::ElementsAre("--"));
}

TEST_F(LateRules, TheirFailureVoidsTheMatch) {
  Ask(0);
  Play(0, 1ms);
  Answer(absl::UnavailableError("the referee exited"));
  ASSERT_TRUE(referee_.over());
  const v1::Record record = referee_.Record();
  for (const v1::Record::Seat& seat : record.seats()) {
    EXPECT_EQ(seat.result().outcome(), v1::OUTCOME_VOID);
    EXPECT_EQ(seat.result().reason(), "the referee exited");
    EXPECT_EQ(seat.result().rank(), 0);
  }
}

TEST(LocalMatch, GivesSeatZeroTheLowBitsOfItsSeedAsPracticeDoes) {
  const Level level = test::SeededLevel("meanmax", 1);
  const LocalSeat seat = {
      "bot", test::Must(FindBuiltinBot(*level.game, "builtin:random"))->make};
  const v1::Record record = PlayLocally({.level = level,
                                         .seats = {seat, seat, seat},
                                         .bot_seed = (int64_t{5} << 32) + 7})
                                .record;
  EXPECT_EQ(record.seats(0).random_seed(), 7);
  EXPECT_NE(record.seats(1).random_seed(), record.seats(2).random_seed());
}

}  // namespace
}  // namespace botarena
