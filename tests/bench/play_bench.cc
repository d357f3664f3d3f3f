// Frames a second through a real arena-server, beside a bare gRPC echo of
// messages of the same size. One client thread drives both servers.
//
//   play_bench                              every shape, the best of three runs
//   play_bench CONNECTIONS MATCHES SECONDS  the arena alone, for a profiler
#include <algorithm>
#include <cstdio>
#include <latch>
#include <list>
#include <thread>

#include "absl/synchronization/mutex.h"
#include "tests/bench/echo_server.h"
#include "tests/bench/play_driver.h"

namespace botarena::test {
namespace {

using namespace std::chrono_literals;

constexpr Duration kWarmUp = 300ms;
constexpr int kRepeats = 3;

struct Shape {
  int connections = 1;
  int matches_per_stream = 1;
  // All have rules, clocks and records. A ranked match also has its par solved.
  bool ranked = true;
  int stalled_spectators = 0;
  // Long enough for matches to end, and their records to be stored.
  Duration time = 4s;
};

struct Sizes {
  size_t frame = 0;
  size_t move = 0;
};

struct Speed {
  void KeepBest(const Speed& other) {
    frames_per_second = std::max(frames_per_second, other.frames_per_second);
    round_trip_ms = std::min(round_trip_ms, other.round_trip_ms);
  }

  double frames_per_second = 0;
  double round_trip_ms = 1e9;
};

// `answer` returns how many frames it has answered.
Speed Measure(const Shape& shape, const std::string& address,
              const std::string& token, const v1::PlayRequest& opening,
              const auto& answer) {
  const Instant begin = SteadyNow() + kWarmUp;
  double frames = 0;
  std::vector<Duration> round_trips;
  const auto count = [&](const auto& response, Duration round_trip,
                         v1::PlayRequest& request) {
    const int answered = answer(response, request);
    if (SteadyNow() >= begin) {
      frames += answered;
      round_trips.push_back(round_trip);
    }
    return Duration(0);
  };
  Drive(address, token, shape.connections, opening, count, begin + shape.time);
  return {1000 * frames / ToMilliseconds(shape.time),
          Percentile(round_trips, 50)};
}

std::jthread StallAsSpectator(const Endpoint& endpoint, std::latch& done) {
  return std::jthread([&done, client = Must(Client::Connect(endpoint))](
                          const std::stop_token& stop) {
    v1::WatchRequest request;
    request.set_ladder("frogger");
    const auto stall = [&done](auto& /*news*/) {
      done.wait();
      return false;
    };
    Must(client.Watch(request, stall, stop));
  });
}

Speed MeasureArena(const Shape& shape, Sizes& sizes) {
  const BenchServer server("");
  std::latch done(1);
  std::list<std::jthread> spectators;
  for (int i = 0; i < shape.stalled_spectators; ++i) {
    spectators.push_back(StallAsSpectator(server.endpoint, done));
  }
  v1::PlayRequest opening = JoinFrogger(shape.matches_per_stream);
  if (!shape.ranked) opening.mutable_join()->mutable_practice();
  const auto answer = [&](const v1::PlayResponse& response,
                          v1::PlayRequest& request) {
    StayPut(response, request);
    if (!response.frames().empty() && response.frames(0).number() == 200) {
      sizes = {response.frames(0).ByteSizeLong(),
               request.moves(0).ByteSizeLong()};
    }
    return response.frames_size();
  };
  const Speed speed =
      Measure(shape, server.endpoint.ToString(), server.token, opening, answer);
  done.count_down();
  return speed;
}

Speed MeasureEcho(Shape shape, const Sizes& sizes) {
  shape.time = 2s;
  const int frames = shape.matches_per_stream;
  Spawned server(
      {{ProgramPath("play_bench"), std::to_string(frames * sizes.frame)}});
  v1::PlayRequest moves;
  moves.mutable_resume()->set_resume_token(
      std::string(frames * sizes.move, 'x'));
  return Measure(shape, server.AwaitErr("listening on "), "none", moves,
                 [&](const auto& /*response*/, v1::PlayRequest& request) {
                   request = moves;
                   return frames;
                 });
}

void Compare(const Shape& shape) {
  Speed arena;
  Speed echo;
  for (int i = 0; i < kRepeats; ++i) {
    Sizes sizes;
    arena.KeepBest(MeasureArena(shape, sizes));
    echo.KeepBest(MeasureEcho(shape, sizes));
  }
  std::printf(
      "%2d x %3d %-8s %2d spectators: %7.0f frames/s, echo %7.0f (%.2f); "
      "median round trip %.3f ms, echo %.3f (%.2f)\n",
      shape.connections, shape.matches_per_stream,
      shape.ranked ? "ranked," : "practice,", shape.stalled_spectators,
      arena.frames_per_second, echo.frames_per_second,
      arena.frames_per_second / echo.frames_per_second, arena.round_trip_ms,
      echo.round_trip_ms, arena.round_trip_ms / echo.round_trip_ms);
}

}  // namespace
}  // namespace botarena::test

int main(int argc, char** argv) {
  using botarena::test::Shape;
  // As in arena-server, for the echo and the client too.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  if (argc == 2) botarena::test::ServeEcho(std::stoi(argv[1]));
  if (argc == 4) {
    botarena::test::Sizes sizes;
    const Shape shape = {.connections = std::stoi(argv[1]),
                         .matches_per_stream = std::stoi(argv[2]),
                         .time = std::chrono::seconds(std::stoi(argv[3]))};
    std::printf("%.0f frames/s\n",
                MeasureArena(shape, sizes).frames_per_second);
    return 0;
  }
  std::puts("connections x matches on each");
  for (const Shape& shape :
       {Shape{}, Shape{.stalled_spectators = 20}, Shape{.connections = 64},
        Shape{.matches_per_stream = 256},
        Shape{.matches_per_stream = 256, .ranked = false}}) {
    botarena::test::Compare(shape);
  }
}
