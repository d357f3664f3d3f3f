#include "sdk/games/maze/mms.h"

#include <gmock/gmock.h>

#include "absl/strings/str_split.h"
#include "tests/support/fixtures.h"
#include "tests/support/mazes.h"

namespace botarena::maze {
namespace {

using ::testing::HasSubstr;

absl::StatusOr<std::unique_ptr<LineProtocol>> Open(const Level& level) {
  v1::Start start;
  level.start->WriteStart(0, start);
  return level.game->facts().protocols.at(0).open(start);
}

// Does the runner's part, on two-ways.txt.
class Mms : public ::testing::Test {
 protected:
  Mms() { Follow(ShowFrame()); }

  // The answers to the commands, which are separated by commas.
  std::string Send(const std::string& commands) {
    for (const absl::string_view line : absl::StrSplit(commands, ',')) {
      Follow(line_protocol_->OnLine(line));
    }
    std::ranges::replace(heard_, '\n', ' ');
    return std::exchange(heard_, "");
  }

  void Follow(LineProtocol::Reaction reaction) {
    heard_ += reaction.say;
    if (!reaction.move) return;
    if (reaction.move->has_resign()) {
      resignation_ = reaction.move->resign();
      return;
    }
    state_->Step({&*reaction.move});
    if (!state_->over()) Follow(ShowFrame());
  }

  LineProtocol::Reaction ShowFrame() {
    frame_.Clear();
    state_->WriteFrame(0, frame_);
    return line_protocol_->OnFrame(frame_);
  }

  static constexpr char kToGoal[] =
      "moveForward 4,turnRight,moveForward 4,turnRight90,moveForward,"
      "turnRight,moveForward 1";

  const Level level_ =
      test::OwnMaze("maze", "two-ways.txt", {{"task", "race"}});
  const std::unique_ptr<State> state_ = level_.start->Clone();
  const std::unique_ptr<LineProtocol> line_protocol_ = test::Must(Open(level_));
  v1::Frame frame_;
  std::string heard_;
  v1::Resignation resignation_;
};

TEST_F(Mms, QueriesAreAnsweredWithoutAMove) {
  EXPECT_EQ(Send("mazeWidth,mazeHeight,wasReset"), "5 5 false ");
  EXPECT_EQ(Send("wallFront,wallRight, wallBack ,wallLeft 1"),
            "false false true true ");
  EXPECT_EQ(Send("setWall 0 0 n,setText 1 1 a b,clearAllColor,,\xff,hello"),
            "");
  EXPECT_EQ(state_->frames(), 0);
  EXPECT_EQ(Send("turnLeft,wallFront,wallRight,wallBack,wallLeft"),
            "ack true false false true ");
}

TEST_F(Mms, ALongDriveHasOneAnswerAndStopsAtAWall) {
  EXPECT_EQ(Send("moveForward 3"), "ack ");
  EXPECT_EQ(frame_.maze().y(), 1);
  EXPECT_EQ(Send("moveForward 2000000000"), "crash ");
  EXPECT_EQ(frame_.maze().y(), 0);
  EXPECT_EQ(Send("moveForward 0,moveForward -1,moveForward x"),
            "crash crash crash ");
  EXPECT_EQ(frame_.maze().steps(), 5);
}

TEST_F(Mms, ASolverThatExitsHasStopped) {
  EXPECT_EQ(Send(kToGoal), "ack ack ack ack ack ack ack ");
  Follow({.move = line_protocol_->OnExit()});
  EXPECT_EQ(state_->End(0).value().outcome, v1::OUTCOME_FINISHED);
  EXPECT_EQ(state_->Score(0), 13);
}

TEST_F(Mms, AResetRestartsAndTheThirdKeepsTheScore) {
  EXPECT_EQ(Send("ackReset"), "ack ");
  Send(kToGoal);
  EXPECT_EQ(Send("ackReset,moveForward,ackReset"), "ack ack ack ");
  EXPECT_EQ(frame_.maze().y(), 4);
  Send("moveForward,ackReset");
  EXPECT_EQ(state_->End(0).value().outcome, v1::OUTCOME_FINISHED);
}

TEST_F(Mms, StatsCountCellsAndTurns) {
  EXPECT_EQ(Send("getStat score,getStat best-run-turns,getStat x,getStat"),
            "-1 -1 -1 -1 ");
  Send(std::string("turnLeft,turnRight,") + kToGoal + ",ackReset,moveForward");
  EXPECT_EQ(Send("getStat total-distance,getStat total-turns,"
                 "getStat best-run-distance,getStat best-run-turns,"
                 "getStat current-run-distance,getStat score"),
            "11 5 10 3 1 13 ");
}

TEST_F(Mms, HalfCellsAndDiagonalsAreRefusedByName) {
  for (const char* command :
       {"moveForwardHalf 3", "turnLeft45", "wallFrontRight", "wallFront 3"}) {
    EXPECT_EQ(Send(command), "");
    EXPECT_EQ(resignation_.outcome(), v1::OUTCOME_ILLEGAL_MOVE);
    EXPECT_THAT(resignation_.reason(), HasSubstr(command));
  }
}

TEST_F(Mms, DrawingsBecomeShapesWhenTheyChange) {
  Send(
      "setColor 0 0 G,setText 1 4 \"a\",setWall 0 0 e,setWall 9 9 n,setColor 1 "
      "1 ?");
  EXPECT_EQ(
      line_protocol_->TakeDrawings(),
      R"([DRAW] {"id":"c0,4","rect":[0,4,1,1],"color":"darkgreen","opacity":0.35}
[DRAW] {"id":"t1,0","text":[1.5,0.5,"\"a\""],"size":0.4}
[DRAW] {"id":"v1,4","line":[1,4,1,5],"color":"red","width":0.08}
)");
  Send("clearAllColor,setColor 0 0 G,clearAllText,clearWall 1 0 w");
  EXPECT_EQ(line_protocol_->TakeDrawings(),
            "[DRAW] {\"id\":\"t1,0\"}\n[DRAW] {\"id\":\"v1,4\"}\n");
}

TEST_F(Mms, OnlyARaceCanBePlayed) {
  EXPECT_THAT(test::ErrorOf(Open(test::SeededLevel("maze", 1))),
              HasSubstr("task=race, or the ladder maze-race"));
}

}  // namespace
}  // namespace botarena::maze
