// Local matches of Mean Max with three idle bots: `arena match`, beside a relay
// that starts the same bots and passes them the same 200 turns over pipes, with
// no rules, clock or record. Each plays two matches at once.
//
//   local_bench [MATCHES (300)] [RUNS (5)]
#include <atomic>
#include <cstdio>
#include <functional>
#include <thread>

#include "sdk/process/program.h"
#include "tests/bench/bare_peer.h"
#include "tests/support/programs.h"

namespace botarena::test {
namespace {

constexpr int kJobs = 2;
constexpr int kSeats = 3;
constexpr int kLinesPerAnswer = 3;

// What the first seat reads in each turn of a real match.
std::vector<std::string> RecordTurns() {
  const Level level = SeededLevel("meanmax", 1, {{"league", "3"}});
  const std::unique_ptr<State> state = level.start->Clone();
  v1::Start start;
  state->WriteStart(0, start);
  const auto protocol = Must(level.game->facts().protocols[0].open(start));
  std::vector<std::string> turns;
  while (!state->over()) {
    v1::Frame frame;
    state->WriteFrame(0, frame);
    turns.push_back(protocol->OnFrame(frame).say);
    std::optional<v1::Move> move;
    while (!move) move = protocol->OnLine("WAIT").move;
    state->Step({&*move, &*move, &*move});
  }
  return turns;
}

class Relay {
 public:
  Relay() {
    for (std::string& variable : launch_.environment) {
      environment_.push_back(variable.data());
    }
    environment_.push_back(nullptr);
  }

  size_t turns() const { return turns_.size(); }

  void Play(int matches, bool bots_at_once) const {
    std::atomic<int> begun = 0;
    std::array<std::jthread, kJobs> jobs;
    for (std::jthread& job : jobs) {
      job = std::jthread([&] {
        while (begun++ < matches) PlayOne(bots_at_once);
      });
    }
  }

 private:
  BarePeer StartBot() const {
    return BarePeer(launch_.words[0], "", environment_.data());
  }

  void PlayOne(bool bots_at_once) const {
    std::array<BarePeer, kSeats> bots = {StartBot(), StartBot(), StartBot()};
    for (const std::string& turn : turns_) {
      for (BarePeer& bot : bots) {
        bot.Say(turn);
        if (!bots_at_once) bot.Hear(kLinesPerAnswer);
      }
      for (BarePeer& bot : bots) {
        if (bots_at_once) bot.Hear(kLinesPerAnswer);
      }
    }
  }

  const std::vector<std::string> turns_ = RecordTurns();
  // The bot never flushes, so it needs the environment that the arena gives it.
  child::Launch launch_ = child::PlanLaunch({BotProgram("meanmax_waiter")}, "");
  std::vector<char*> environment_;
};

void PlayInArena(int matches) {
  const std::string bot = "codingame:" + BotProgram("meanmax_waiter");
  const Exit exit = RunToEnd(
      {{ProgramPath("arena"), "match", "meanmax", "--set", "league=3", "--seed",
        "1", "--matches", std::to_string(matches), "--jobs",
        std::to_string(kJobs), "--bot", bot, "--bot", bot, "--bot", bot}});
  if (exit.status != 0) throw std::runtime_error(exit.err);
}

void Compare(int matches, int runs) {
  const Relay relay;
  const std::array<std::function<void()>, 3> ways = {
      [&] { PlayInArena(matches); },
      [&] { relay.Play(matches, /*bots_at_once=*/false); },
      [&] { relay.Play(matches, /*bots_at_once=*/true); }};
  std::array<std::vector<double>, 3> rates;
  for (int run = 0; run < runs; ++run) {
    for (size_t way = 0; way < ways.size(); ++way) {
      const Instant began = SteadyNow();
      ways[way]();
      rates[way].push_back(matches * 1000 /
                           ToMilliseconds(SteadyNow() - began));
    }
  }
  for (std::vector<double>& each : rates) std::ranges::sort(each);
  const double arena = rates[0][runs / 2];
  const double in_turn = rates[1][runs / 2];
  const double at_once = rates[2][runs / 2];
  std::printf(
      "arena match: %.0f matches of %zu turns a second\n"
      "  %.2f of a relay that asks the bots in turn (%.0f)\n"
      "  %.2f of one that asks all at once (%.0f)\n",
      arena, relay.turns(), arena / in_turn, in_turn, arena / at_once, at_once);
}

}  // namespace
}  // namespace botarena::test

int main(int argc, char** argv) {
  botarena::test::Compare(argc > 1 ? std::stoi(argv[1]) : 300,
                          argc > 2 ? std::stoi(argv[2]) : 5);
}
