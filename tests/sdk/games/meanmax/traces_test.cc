// Agreement with what CodinGame's own referee did.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sdk/games/meanmax/orders.h"
#include "tests/support/fixtures.h"
#include "tests/support/meanmax_trace.h"

namespace botarena::meanmax {
namespace {

using test::MeanMaxTrace;
using test::Must;

// Plays a trace's output through the text protocol and the state.
class Table {
 public:
  explicit Table(const MeanMaxTrace& trace)
      : level_(test::SeededLevel("meanmax", trace.seed,
                                 {{"league", absl::StrCat(trace.league)}})),
        state_(level_.start->Clone()) {
    for (int seat = 0; seat < kSeats; ++seat) {
      state_->WriteStart(seat, start_);
      dialogues_[seat] = Must(level_.game->facts().protocols[0].open(start_));
    }
  }

  const State& state() const { return *state_; }
  const Start& start() const { return start_.meanmax(); }

  v1::Frame FrameFor(int seat) const {
    v1::Frame frame;
    state_->WriteFrame(seat, frame);
    return frame;
  }

  std::string InputFor(int seat) {
    return dialogues_[seat]->OnFrame(FrameFor(seat)).say;
  }

  // Returns what the looters did.
  std::array<Commands, kSeats> Play(
      const std::array<MeanMaxTrace::Exchange, kSeats>& turn) {
    std::array<std::optional<v1::Move>, kSeats> moves;
    std::array<const v1::Move*, kSeats> heard = {};
    std::array<Commands, kSeats> commands;
    for (int seat = 0; seat < kSeats; ++seat) {
      if (!turn[seat].output) continue;
      InputFor(seat);
      for (const std::string& line : *turn[seat].output) {
        EXPECT_FALSE(moves[seat].has_value());
        moves[seat] = dialogues_[seat]->OnLine(line).move;
      }
      heard[seat] = &moves[seat].value();
      commands[seat] =
          CheckOrders(heard[seat]->meanmax(), start().league()).commands;
    }
    state_->Step(heard);
    return commands;
  }

 private:
  Level level_;
  std::unique_ptr<State> state_;
  v1::Start start_;
  std::array<std::unique_ptr<LineProtocol>, kSeats> dialogues_;
};

// A frame without what a bot cannot foresee: the tankers or league 0 wrecks
// that are new since `before`, and the ids that depend on them.
std::string Foreseeable(Frame frame, const Frame& before, int league) {
  const auto drop_new = [](auto& things, const auto& old) {
    const int last_id = old.rbegin()->id();
    while (!things.empty() && things.rbegin()->id() > last_id) {
      things.RemoveLast();
    }
  };
  drop_new(*frame.mutable_vehicles(), before.vehicles());
  if (league == 0) drop_new(*frame.mutable_wrecks(), before.wrecks());
  for (auto& wreck : *frame.mutable_wrecks()) wreck.clear_id();
  for (auto& effect : *frame.mutable_effects()) effect.clear_id();
  return frame.DebugString();
}

class Trace : public ::testing::TestWithParam<std::string> {
 protected:
  const MeanMaxTrace trace_ = test::ReadMeanMaxTrace(GetParam());
  Table table_{trace_};
};

TEST_P(Trace, ReplaysByteForByte) {
  const State& state = table_.state();
  for (const auto& turn : trace_.turns) {
    SCOPED_TRACE(absl::StrCat("turn ", state.frames() + 1));
    ASSERT_FALSE(state.over());
    for (int seat = 0; seat < kSeats; ++seat) {
      ASSERT_EQ(state.End(seat).has_value(), !turn[seat].input);
      if (!turn[seat].input) continue;
      ASSERT_EQ(table_.InputFor(seat), *turn[seat].input);
    }
    table_.Play(turn);
  }
  ASSERT_TRUE(state.over());
  EXPECT_EQ(table_.InputFor(0), trace_.final_input);
  for (int seat = 0; seat < kSeats; ++seat) {
    EXPECT_EQ(state.Score(seat), trace_.scores[seat]);
    EXPECT_EQ(state.Rank(seat), trace_.ranks[seat]);
    EXPECT_EQ(state.End(seat).value().outcome != v1::OUTCOME_FINISHED,
              trace_.eliminated[seat]);
  }
}

TEST_P(Trace, ABotForeseesEachTurnFromItsFrame) {
  for (const auto& turn : trace_.turns) {
    const Frame before = table_.FrameFor(0).meanmax();
    World world(table_.start(), before);
    world.Step(table_.Play(turn));
    Frame foreseen;
    world.Write(foreseen);
    ASSERT_EQ(Foreseeable(foreseen, before, trace_.league),
              Foreseeable(table_.FrameFor(0).meanmax(), before, trace_.league));
  }
}

INSTANTIATE_TEST_SUITE_P(Official, Trace,
                         ::testing::ValuesIn(test::MeanMaxTraceNames()),
                         [](const auto& info) {
                           return absl::StrReplaceAll(info.param, {{"-", "_"}});
                         });

TEST(Traces, AreAllThere) { EXPECT_EQ(test::MeanMaxTraceNames().size(), 26); }

// In the words of grammar.jsonl.
std::string VerdictOn(const std::string& line) {
  Move move;
  *move.mutable_reaper() = ParseOrder(line);
  const CheckedOrders checked = CheckOrders(move, 0);
  const auto& [action, x, y, throttle] = checked.commands[0];
  if (checked.fault) return "invalid";
  if (action == WAIT) return "wait";
  if (action == SKILL) return absl::StrCat("skill ", x, " ", y);
  return absl::StrCat("move ", x, " ", y, " ",
                      std::min(throttle, kMaxThrottle));
}

TEST(Grammar, EveryLineGetsTheOfficialVerdict) {
  const std::vector<std::string> rows =
      absl::StrSplit(test::Slurp(test::DataPath("meanmax/grammar.jsonl")), '\n',
                     absl::SkipEmpty());
  EXPECT_EQ(rows.size(), 65);
  for (const std::string& row : rows) {
    const nlohmann::json sample = nlohmann::json::parse(row);
    EXPECT_EQ(VerdictOn(sample.at("line")),
              sample.at("result").get<std::string>())
        << row;
  }
}

}  // namespace
}  // namespace botarena::meanmax
