// What the traces cannot show: typed moves, reasons, files, views and bots.
#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sdk/games/meanmax/codingame.h"
#include "sdk/games/meanmax/drawing.h"
#include "sdk/games/meanmax/level_file.h"
#include "sdk/games/meanmax/match_state.h"
#include "sdk/games/meanmax/orders.h"
#include "sdk/games/meanmax/players/scripts.h"
#include "sdk/games/players.h"
#include "sdk/match/local_match.h"
#include "tests/support/fixtures.h"

namespace botarena::meanmax {
namespace {

using test::ErrorOf;
using test::Must;
using ::testing::HasSubstr;
using ::testing::StartsWith;

template <typename Message>
Message FromText(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message));
  return message;
}

v1::Move Typed(const std::string& orders) {
  return WrapMove(FromText<Move>(orders));
}

v1::Move Printed(const std::vector<std::string>& lines, int league = 3) {
  v1::Start start;
  start.mutable_meanmax()->set_league(league);
  const std::unique_ptr<LineProtocol> dialogue = Must(OpenCodinGame(start));
  dialogue->OnFrame({});
  std::optional<v1::Move> move;
  for (const std::string& line : lines) move = dialogue->OnLine(line).move;
  return move.value();
}

// The state after one turn in which seat 0 plays `move` and the others wait.
MatchState After(const v1::Move& move, int league = 3) {
  const v1::Move waiting = WrapMove(MoveOf({}, league));
  MatchState state(World(league, 1));
  state.Step({&move, &waiting, &waiting});
  return state;
}

// Empty if seat 0 plays on.
std::string FaultOf(const v1::Move& move, int league = 3) {
  const std::optional<SeatEnd> end = After(move, league).End(0);
  EXPECT_TRUE(!end || end->outcome == v1::OUTCOME_ILLEGAL_MOVE);
  return end ? end->reason : "";
}

View ViewOf(const State& state) {
  v1::View view;
  state.WriteView(Sight::kSeats, view);
  return view.meanmax();
}

TEST(TypedMove, NumbersGetTheSameVerdictAsInText) {
  using Limits = std::numeric_limits<int>;
  int illegal = 0;
  for (const int number : {Limits::min(), -1'000'000'000, -999'999'999, -1, 0,
                           301, 999'999'999, 1'000'000'000, Limits::max()}) {
    for (const Command& command :
         {Command{DRIVE, number, 5, 100}, Command{DRIVE, 5, number, 100},
          Command{DRIVE, 5, 5, number}, Command{SKILL, number, 5},
          Command{SKILL, 5, number}}) {
      const std::string line =
          command.action == SKILL
              ? absl::StrCat("SKILL ", command.x, " ", command.y)
              : absl::StrCat(command.x, " ", command.y, " ", command.throttle);
      const MatchState typed = After(WrapMove(MoveOf({command}, 3)));
      EXPECT_EQ(HashOf(typed), HashOf(After(Printed({line, "WAIT", "WAIT"}))))
          << line;
      illegal += typed.End(0).has_value();
    }
  }
  EXPECT_EQ(illegal, 4 * 5 + 2);
}

TEST(TypedMove, AFaultIsNamed) {
  EXPECT_EQ(FaultOf(v1::Move()), "the move has no field \"meanmax\"");
  EXPECT_EQ(FaultOf(Typed("reaper { action: WAIT }")),
            "the destroyer's order needs the action WAIT, DRIVE or SKILL");
  EXPECT_THAT(FaultOf(Typed("reaper { action: 77 }")),
              StartsWith("the reaper's order needs"));
  EXPECT_EQ(FaultOf(Typed("reaper { action: DRIVE throttle: -1 }")),
            "the reaper's throttle is -1; it must be from 0 to 999999999");
}

TEST(TypedMove, WhatIsNotUsedIsNotExamined) {
  EXPECT_EQ(FaultOf(Typed("reaper { action: WAIT x: 2000000000 } "
                          "destroyer { action: SKILL throttle: -1 } "
                          "doof { action: 77 }"),
                    1),
            "");
}

TEST(TextMove, AnInvalidLineIsQuotedAndOnlyEarlierLinesCount) {
  const v1::Move move = Printed({"0 0 300", "go \x1b[2J\xff", "0 0 300"});
  EXPECT_EQ(FaultOf(move),
            "the destroyer's line \"go \uFFFD[2J\uFFFD\" is not WAIT, "
            "X Y THROTTLE or SKILL X Y");
  const Frame frame = ViewOf(After(move)).frame();
  EXPECT_NE(frame.vehicles(0).vx(), 0);
  EXPECT_EQ(frame.vehicles(2).vx(), 0);
}

TEST(TextMove, AStrayBlankIsPointedOut) {
  EXPECT_EQ(FaultOf(Printed({"WAIT", "WAIT", "1 2 3 "})),
            "the doof's line \"1 2 3 \" has a stray blank at its start or end");
}

TEST(TextMove, LinesForMissingLootersMaySayAnything) {
  EXPECT_EQ(FaultOf(Printed({"WAIT", "", "nonsense"}, 0), 0), "");
}

TEST(TextMove, LongLinesMakeAShortMove) {
  const std::string text(100'000, 'x');
  const v1::Move move =
      Printed({"WAIT " + text, "WAIT nineteen characters", text});
  EXPECT_LT(move.ByteSizeLong(), 300);
  const View view = ViewOf(After(move));
  EXPECT_EQ(view.messages(0), "xxxxxxxxxxxxxxxxx...");
  EXPECT_EQ(view.messages(1), "nineteen characters");
}

TEST(TextMove, AStartOfAnotherGameIsRefused) {
  EXPECT_FALSE(OpenCodinGame(v1::Start()).ok());
}

TEST(End, ASurvivorPlaysOnUntilItLeads) {
  World world(0, 1);
  MatchState state(world);
  while (!state.over()) {
    ASSERT_LE(state.Score(1), std::max(state.Score(0), state.Score(2)));
    const Commands commands = PlaySteadily(world, 1);
    const v1::Move move = WrapMove(MoveOf(commands, 0));
    world.Step({Commands(), commands, Commands()});
    state.Step({nullptr, &move, nullptr});
  }
  EXPECT_GT(state.frames(), 1);
  EXPECT_EQ(state.End(1)->reason,
            "the other seats were out and had less water");
  EXPECT_GT(state.Score(1), std::max(state.Score(0), state.Score(2)));
}

TEST(Start, SaysNothingOfTheLevel) {
  v1::Start start;
  MatchState(World(2, 12345)).WriteStart(1, start);
  EXPECT_EQ(start.ShortDebugString(), "meanmax { league: 2 seat: 1 }");
}

TEST(LevelFile, IsReadHoweverTheSeedIsLabelled) {
  for (const char* file : {"seed=-42\n", "\n SEED = -42 \r\n\n", "Seed:\t-42",
                           "seed -42", "-42"}) {
    EXPECT_EQ(Must(ReadSeed(file)), LevelSeed{-42}) << file;
  }
  constexpr int64_t kLeast = std::numeric_limits<int64_t>::min();
  for (const LevelSeed seed :
       {LevelSeed{kLeast}, {kLeast, Generator::kSecure}}) {
    EXPECT_EQ(Must(ReadSeed(WriteSeed(seed))), seed);
  }
  EXPECT_EQ(Must(ReadSeed(" Secure  seed: 7")),
            (LevelSeed{7, Generator::kSecure}));
}

TEST(RankedLevel, DependsOnMoreThanTheFortyEightBitsOfJavasGenerator) {
  constexpr int64_t kOther = 5 + (int64_t{1} << 48);
  const Level classic = test::SeededLevel("meanmax", 5);
  EXPECT_EQ(HashOf(*classic.start),
            HashOf(*test::SeededLevel("meanmax", kOther).start));
  const auto first_frame = [&](int64_t seed) {
    v1::Frame frame;
    Must(LoadRankedLevel(*classic.game, *classic.setup, seed))
        .start->WriteFrame(0, frame);
    return frame.DebugString();
  };
  EXPECT_NE(first_frame(5), first_frame(kOther));
}

TEST(RankedLevel, DrawsEverySupplyFromTheSecureStream) {
  Schedule schedule(LevelRandom(5, Generator::kSecure));
  Random stream(5, Generator::kSecure);
  EXPECT_EQ(schedule.supplies_per_seat(), stream.Between(1, 3));
  for (int i = 0; i < 50; ++i) {
    const Supply supply = schedule.Take(0);
    EXPECT_EQ(supply.size, stream.Between(4, 9));
    EXPECT_NEAR(supply.direction.x,
                std::cos(stream.Fraction() * std::numbers::pi * 2 / 3), 1e-12);
  }
}

TEST(LevelFile, AFaultIsPlaced) {
  for (const char* value : {"9223372036854775808", "1,000", "1.5", "1 2", ""}) {
    EXPECT_THAT(ErrorOf(ReadSeed(absl::StrCat("\n seed=", value))),
                StartsWith("line 2, column 7: expected a whole number"));
  }
  EXPECT_THAT(ErrorOf(ReadSeed("seed=1\nleague=3\n")),
              StartsWith("line 2: found \"league=3\" after the seed"));
}

TEST(Drawing, ShowsEverythingWithoutColour) {
  const Picture picture = DrawArena(FromText<View>(R"(
    frame {
      players { score: 25 rage: 60 } players {} players {}
      vehicles { kind: REAPER x: -2000 }
      vehicles { kind: DESTROYER seat: 1 }
      vehicles { kind: DOOF seat: 2 x: 2000 }
      vehicles { kind: TANKER y: 2000 radius: 600 water: 2 capacity: 4 }
      wrecks { y: -2000 radius: 600 water: 7 }
    }
    out: [ false, true, false ] messages: [ "hello", "", "" ])"));
  const std::string text = absl::StrJoin(picture.Lines(false), "\n");
  for (const char* part : {"(0)     [1]     <2>", "░2/4░", "~~7~~",
                           "█████░░░░░ 25", "rage 60   \"hello\"", " out"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
}

TEST(Drawing, KeepsItsSizeWhateverTheView) {
  const Picture picture = DrawArena(FromText<View>(R"(
    frame {
      players { score: 2147483647 rage: -2147483648 }
      vehicles { kind: 99 seat: -5 x: 2147483647 }
      vehicles { kind: TANKER x: 6000 radius: 2147483647 water: -2147483648 }
      effects { kind: 99 }
    })"));
  EXPECT_LE(picture.width(), 50);
  EXPECT_EQ(picture.height(), 29);
}

TEST(Greedy, ChargesAtTheNearestWreckWhateverItsSpeed) {
  const World world(Start(), FromText<Frame>(R"(
    vehicles { vx: 900 } vehicles { y: 3000 } vehicles { y: -3000 }
    wrecks { x: -2000 water: 9 } wrecks { x: 700 y: 10 water: 1 })"));
  EXPECT_EQ(MoveOf(PlayGreedily(world, 0), 0).ShortDebugString(),
            "reaper { action: DRIVE x: 700 y: 10 throttle: 300 }");
}

TEST(Bots, AnswerAFrameThatHasNothingInIt) {
  v1::Start start;
  *start.mutable_meanmax() = FromText<Start>("league: 9 seat: 9");
  v1::Frame frame;
  frame.mutable_meanmax();
  for (const BuiltinBot& builtin : PlayersOf(*Must(FindGame("meanmax"))).bots) {
    const std::unique_ptr<Bot> bot = builtin.make();
    bot->Begin(start);
    EXPECT_EQ(FaultOf(bot->Play(frame)), "") << builtin.name;
  }
}

TEST(SearchBot, BeatsTwoGreedyBotsInEveryLeague) {
  for (int league = 0; league <= kTopLeague; ++league) {
    LocalMatch match = {.level = test::SeededLevel(
                            "meanmax", 5, {{"league", absl::StrCat(league)}})};
    const int own = league % kSeats;
    for (int seat = 0; seat < kSeats; ++seat) {
      const char* name = seat == own ? "builtin:solver" : "builtin:greedy";
      match.seats.push_back(
          {name, Must(FindBuiltinBot(*match.level.game, name))->make});
    }
    const v1::SeatResult result = PlayLocally(match).record.seats(own).result();
    EXPECT_EQ(result.reason(), "a seat reached 50 water") << league;
    EXPECT_EQ(result.rank(), 1) << league;
  }
}

}  // namespace
}  // namespace botarena::meanmax
