// What the arena costs an own game whose referee and bots do nothing: locally
// beside a bare relay, and on a server with 200 matches at once.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iostream>
#include <list>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "sdk/cpp/client.h"
#include "tests/bench/bare_peer.h"
#include "tests/support/programs.h"

namespace botarena::test {
namespace {

constexpr int kLocalTurns = 50'000;
constexpr int kServerTurns = 300;
constexpr int kMatchesAtOnce = 200;

// It parses nothing, times nothing and records nothing.
void Relay(bool bots_at_once) {
  BarePeer referee(BotProgram("idle_referee"), absl::StrCat(kLocalTurns));
  std::array bots = {BarePeer(BotProgram("idle_answerer")),
                     BarePeer(BotProgram("idle_answerer"))};
  for (int turn = 0; turn < kLocalTurns; ++turn) {
    referee.Say(
        R"({"answers": [{"seat": 0, "lines": ["WAIT"]}, {"seat": 1, "lines": ["WAIT"]}]})"
        "\n");
    referee.Hear();
    for (BarePeer& bot : bots) {
      bot.Say("1 2\n");
      if (!bots_at_once) bot.Hear();
    }
    for (BarePeer& bot : bots) {
      if (bots_at_once) bot.Hear();
    }
  }
}

double TurnsPerSecond(const std::function<void()>& play) {
  const Instant began = SteadyNow();
  play();
  return kLocalTurns * 1000 / ToMilliseconds(SteadyNow() - began);
}

std::string WriteIdleGame(const TemporaryFolder& folder, int turns) {
  folder.Write("idle/game.toml",
               absl::StrCat("referee = './idle_referee ", turns, "'\n"));
  std::filesystem::copy(BotProgram("idle_referee"), folder.path() / "idle");
  return folder.path() / "idle";
}

void MeasureLocalPlay() {
  const TemporaryFolder folder;
  const std::string bot = BotProgram("idle_answerer");
  const Invocation match = {{ProgramPath("arena"), "match",
                             WriteIdleGame(folder, kLocalTurns), "--bot", bot,
                             bot}};
  std::array<std::vector<double>, 3> rates;
  for (int round = 0; round < 7; ++round) {
    rates[0].push_back(TurnsPerSecond([&] { RunToEnd(match); }));
    rates[1].push_back(TurnsPerSecond([] { Relay(/*bots_at_once=*/false); }));
    rates[2].push_back(TurnsPerSecond([] { Relay(/*bots_at_once=*/true); }));
  }
  for (std::vector<double>& each : rates) std::ranges::sort(each);
  const double arena = rates[0][3];
  std::cout << absl::StreamFormat(
      "arena match: %.0f turns a second; %.2f of a relay that asks the bots in "
      "turn (%.0f), "
      "%.2f of one that asks both at once (%.0f)\n",
      arena, arena / rates[1][3], rates[1][3], arena / rates[2][3],
      rates[2][3]);
}

void MeasureServer() {
  const TemporaryFolder folder;
  const std::vector<std::string> home = {"XDG_CONFIG_HOME=" +
                                         folder.path().string()};
  Spawned server(
      {{ProgramPath("arena-server"), "--game",
        WriteIdleGame(folder, kServerTurns), "--workers", "0", "--listen",
        "127.0.0.1:0", "--db", folder.path() / "arena.db"},
       home});
  const std::string address = server.AwaitErr("listening on ");
  RunToEnd({{ProgramPath("arena"), "token", "--server", address}, home});
  const std::string count = absl::StrCat(kMatchesAtOnce);
  const Instant began = SteadyNow();
  std::list<Spawned> players;
  for (const char* name : {"one", "two"}) {
    players.emplace_back(
        Invocation{{ProgramPath("arena"), "play", "idle", "--server", address,
                    "--name", name, "--bot", BotProgram("idle_answerer"),
                    "--matches", count, "--parallel", count},
                   home});
  }
  const Client client = Must(Client::Connect(address));
  v1::ListMatchesRequest request;
  request.set_limit(1000);
  int most_at_once = 0;
  v1::MatchList ended;
  Await("the matches", [&] {
    usleep(200'000);
    request.set_live(true);
    most_at_once = std::max(most_at_once,
                            Must(client.ListMatches(request)).matches_size());
    request.set_live(false);
    ended = Must(client.ListMatches(request));
    return ended.matches_size() == kMatchesAtOnce;
  });
  const double seconds = ToMilliseconds(SteadyNow() - began) / 1000;
  int unfinished = 0;
  for (const v1::Match& match : ended.matches()) {
    for (const v1::SeatResult& seat : match.seats())
      unfinished += seat.outcome() != v1::OUTCOME_FINISHED;
  }
  std::cout << absl::StreamFormat(
      "server: %d matches at once, %.0f turns a second, %d seats that did not "
      "finish\n",
      most_at_once, kMatchesAtOnce * kServerTurns / seconds, unfinished);
}

}  // namespace
}  // namespace botarena::test

int main() {
  botarena::test::MeasureLocalPlay();
  botarena::test::MeasureServer();
}
