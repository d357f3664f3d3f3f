// Mean Max's figures. With no argument, all three are measured.
//
//   meanmax_bench speed  turns a second, replaying the league 3 traces
//   meanmax_bench sine   agreement of our sine and cosine with the host's
//   meanmax_bench N [RIVAL [CLOCK]]
//                        builtin:solver against two of builtin:RIVAL (greedy),
//                        over N matches (200) in each of leagues 0 and 3. The
//                        clock is the ladder's; on a busy host try "off".
#include <algorithm>
#include <cmath>
#include <ctime>
#include <numbers>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "sdk/base/clock.h"
#include "sdk/base/random.h"
#include "sdk/games/meanmax/orders.h"
#include "sdk/games/meanmax/trigonometry.h"
#include "sdk/games/players.h"
#include "sdk/match/local_match.h"
#include "tests/support/fixtures.h"
#include "tests/support/meanmax_trace.h"

namespace botarena::meanmax {
namespace {

using test::Must;

double CpuSeconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

Level LevelOf(int league, int64_t seed) {
  return test::SeededLevel("meanmax", seed, {{"league", absl::StrCat(league)}});
}

// A trace with its text already read.
struct TypedTrace {
  Level level;
  std::vector<std::array<std::optional<v1::Move>, kSeats>> turns;
  std::array<int, kSeats> scores;
};

TypedTrace TypedFrom(const test::MeanMaxTrace& trace) {
  TypedTrace typed = {LevelOf(trace.league, trace.seed), {}, trace.scores};
  for (const auto& turn : trace.turns) {
    auto& moves = typed.turns.emplace_back();
    for (int seat = 0; seat < kSeats; ++seat) {
      if (!turn[seat].output) continue;
      Move& move = *moves[seat].emplace().mutable_meanmax();
      for (int slot = 0; const std::string& line : *turn[seat].output) {
        MutableOrderAt(move, slot++) = ParseOrder(line);
      }
    }
  }
  return typed;
}

// Returns the turns played.
int Replay(const TypedTrace& trace) {
  const std::unique_ptr<State> state = trace.level.start->Clone();
  for (const auto& turn : trace.turns) {
    std::array<const v1::Move*, kSeats> moves = {};
    for (int seat = 0; seat < kSeats; ++seat) {
      if (turn[seat]) moves[seat] = &*turn[seat];
    }
    state->Step(moves);
  }
  if (std::array{state->Score(0), state->Score(1), state->Score(2)} !=
      trace.scores) {
    throw std::runtime_error("a replay ended with the wrong scores");
  }
  return state->frames();
}

void MeasureSpeed() {
  constexpr double kSeconds = 2;
  std::vector<TypedTrace> traces;
  for (const std::string& name : test::MeanMaxTraceNames()) {
    const test::MeanMaxTrace trace = test::ReadMeanMaxTrace(name);
    if (trace.league == kTopLeague) traces.push_back(TypedFrom(trace));
  }
  std::vector<double> rates;
  for (const double end = CpuSeconds() + kSeconds; CpuSeconds() < end;) {
    const double began = CpuSeconds();
    int turns = 0;
    for (const TypedTrace& trace : traces) turns += Replay(trace);
    rates.push_back(turns / (CpuSeconds() - began));
  }
  std::ranges::sort(rates);
  absl::PrintF("%d league 3 traces: %.0f turns a second (best pass %.0f)\n",
               traces.size(), rates[rates.size() / 2], rates.back());
}

void CompareSines() {
  constexpr int kAngles = 5'000'000;
  Random random(1);
  int differing = 0;
  for (int i = 0; i < kAngles; ++i) {
    const double angle = random.Fraction() * 2 * std::numbers::pi;
    const Vec ours = UnitVector(angle);
    differing += (ours.x != std::cos(angle)) + (ours.y != std::sin(angle));
  }
  absl::PrintF("%d sines and cosines: %.3f%% are the same as the host's\n",
               2 * kAngles, 100 - 100.0 * differing / (2 * kAngles));
}

struct Series {
  int matches = 200;
  std::string rival = "greedy";
  // Empty for the ladder's.
  std::string clock;
};

v1::Record PlayMatch(const Series& series, int league, int seed, int own_seat) {
  LocalMatch match = {.level = LevelOf(league, seed), .bot_seed = seed};
  const Game& game = *match.level.game;
  match.clock = Must(
      ParseClock(series.clock.empty() ? game.facts().clock : series.clock));
  for (int seat = 0; seat < kSeats; ++seat) {
    const std::string name =
        kBuiltinPrefix + (seat == own_seat ? "solver" : series.rival);
    match.seats.push_back({name, Must(FindBuiltinBot(game, name))->make});
  }
  return PlayLocally(match).record;
}

void MeasureStrength(const Series& series, int league) {
  int wins = 0;
  int timeouts = 0;
  int turns = 0;
  double lead = 0;
  const double began = CpuSeconds();
  for (int seed = 0; seed < series.matches; ++seed) {
    const int seat = seed % kSeats;
    const v1::Record record = PlayMatch(series, league, seed, seat);
    const auto result = [&](int offset) -> const v1::SeatResult& {
      return record.seats((seat + offset) % kSeats).result();
    };
    const int margin =
        result(0).score() - std::max(result(1).score(), result(2).score());
    wins += margin > 0;
    lead += margin;
    timeouts += result(0).outcome() == v1::OUTCOME_TIMEOUT;
    turns += record.frames();
  }
  absl::PrintF(
      "league %d against two %s bots: alone first in %d of %d, mean lead %.1f, "
      "%d timeouts, %.1f ms of CPU a turn\n",
      league, series.rival, wins, series.matches, lead / series.matches,
      timeouts, 1000 * (CpuSeconds() - began) / turns);
}

int Run(const std::vector<std::string>& args) {
  Series series;
  if (args.size() > 1) series.rival = args[1];
  if (args.size() > 2) series.clock = args[2];
  const bool all = args.empty();
  const bool speed = all || args[0] == "speed";
  const bool sine = all || args[0] == "sine";
  const bool play =
      all || (absl::SimpleAtoi(args[0], &series.matches) && series.matches > 0);
  if (!speed && !sine && !play) {
    absl::FPrintF(stderr,
                  "usage: meanmax_bench [speed | sine | N [RIVAL [CLOCK]]]\n");
    return 2;
  }
  if (speed) MeasureSpeed();
  if (sine) CompareSines();
  if (!play) return 0;
  for (const int league : {0, kTopLeague}) MeasureStrength(series, league);
  return 0;
}

}  // namespace
}  // namespace botarena::meanmax

int main(int argc, char** argv) {
  return botarena::meanmax::Run({argv + 1, argv + argc});
}
