// Many connected bots, each on a connection of its own, that answer once a
// second. They have no bank, so 100 ms charged to one by mistake puts it out.
// A timeout is false unless this program itself was that late with the answer.
//
//   load_bench [BOTS (5000)] [SECONDS (300)] [FRAMES OF A MATCH (100)]
#include <sys/resource.h>

#include <cstdio>
#include <fstream>
#include <map>

#include "absl/synchronization/mutex.h"
#include "sdk/base/random.h"
#include "tests/bench/play_driver.h"

namespace botarena::test {
namespace {

using namespace std::chrono_literals;

// So many frames at either end of a match are near the rush in which all the
// matches end and begin.
constexpr int kRushFrames = 15;

constexpr char kConfig[] = R"(
[[ladder]]
name = "frogger"
clock = "10s,10s,1s,0s"
options.length = )";

// The most that the process has had resident.
int PeakKilobytes(pid_t pid) {
  std::ifstream status("/proc/" + std::to_string(pid) + "/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  int kilobytes = 0;
  status >> kilobytes;
  return kilobytes;
}

// Returns whether every bot was judged fairly.
bool Measure(int bots, Duration time, int frames) {
  const BenchServer server(kConfig + std::to_string(frames));
  const int idle_kilobytes = PeakKilobytes(server.process.pid());
  Random random(1);
  std::vector<Duration> delays;
  std::vector<Duration> calm_delays;
  std::map<v1::Outcome, int> outcomes;
  int false_timeouts = 0;
  const auto answer = [&](const v1::PlayResponse& response, Timing timing,
                          v1::PlayRequest& request) -> Duration {
    StayPut(response, request);
    for (const v1::Result& result : response.results()) {
      const v1::Outcome outcome = result.match().seats(0).outcome();
      ++outcomes[outcome];
      false_timeouts +=
          outcome == v1::OUTCOME_TIMEOUT && timing.interval <= 1100ms;
    }
    if (response.frames().empty()) return 0s;
    const int frame = response.frames(0).number();
    // Each bot finds a moment of its own within the second.
    if (frame == 1) return random.Between(1, 1000) * 1ms;
    delays.push_back(timing.round_trip);
    if (frame > kRushFrames && frame <= frames - kRushFrames) {
      calm_delays.push_back(timing.round_trip);
    }
    return 1s - timing.round_trip;
  };
  Drive(server.endpoint.ToString(), server.token, bots, JoinFrogger(1), answer,
        SteadyNow() + time);
  std::printf(
      "%d bots, %zu frames; %d matches finished, %d void, %d timed out, "
      "%d of them falsely\n"
      "server: %d kB a bot, over %d kB when idle\n"
      "from a move to the next frame: median %.2f ms, 99th percentile %.2f ms, "
      "longest %.0f ms\n"
      "away from the rush: 99th percentile %.2f ms\n"
      "the 99th percentile is %.1f times the median\n",
      bots, delays.size(), outcomes[v1::OUTCOME_FINISHED],
      outcomes[v1::OUTCOME_VOID], outcomes[v1::OUTCOME_TIMEOUT], false_timeouts,
      (PeakKilobytes(server.process.pid()) - idle_kilobytes) / bots,
      idle_kilobytes, Percentile(delays, 50), Percentile(delays, 99),
      Percentile(delays, 100), Percentile(calm_delays, 99),
      Percentile(delays, 99) / Percentile(delays, 50));
  return false_timeouts == 0;
}

}  // namespace
}  // namespace botarena::test

int main(int argc, char** argv) {
  // Its graph of every connection's locks would make the bots late.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  rlimit descriptors = {};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
  const bool fair = botarena::test::Measure(
      argc > 1 ? std::stoi(argv[1]) : 5000,
      std::chrono::seconds(argc > 2 ? std::stoi(argv[2]) : 300),
      argc > 3 ? std::stoi(argv[3]) : 100);
  return fair ? 0 : 1;
}
