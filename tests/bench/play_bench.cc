// Frames a second through a real arena-server, beside two gRPC echoes: a bare
// one, of strings of the same size, and a typed one, which repeats real frames
// and parses real moves. One client thread drives each server.
//
//   play_bench                              every shape, medians of five runs
//   play_bench CONNECTIONS MATCHES          one shape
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
constexpr int kRepeats = 5;

struct Shape {
  int connections = 1;
  int matches_per_stream = 1;
  int stalled_spectators = 0;
  // Long enough for matches to end, and their records to be stored.
  Duration time = 4s;
};

struct Speed {
  double frames_per_second = 0;
  double round_trip_ms = 0;
};

Speed MedianOf(std::vector<Speed> runs) {
  const auto median = [&](double Speed::*figure) {
    std::ranges::sort(runs, {}, figure);
    return runs[runs.size() / 2].*figure;
  };
  return {median(&Speed::frames_per_second), median(&Speed::round_trip_ms)};
}

// `answer` returns how many frames it has answered.
Speed Measure(const Shape& shape, const std::string& address,
              const std::string& token, const v1::PlayRequest& opening,
              const auto& answer) {
  const Instant begin = SteadyNow() + kWarmUp;
  double frames = 0;
  std::vector<Duration> round_trips;
  const auto count = [&](const auto& response, Timing timing,
                         v1::PlayRequest& request) {
    const int answered = answer(response, request);
    if (SteadyNow() >= begin) {
      frames += answered;
      round_trips.push_back(timing.round_trip);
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

Speed MeasureArena(const Shape& shape, v1::Frame& sample) {
  const BenchServer server("");
  std::latch done(1);
  std::list<std::jthread> spectators;
  for (int i = 0; i < shape.stalled_spectators; ++i) {
    spectators.push_back(StallAsSpectator(server.endpoint, done));
  }
  const v1::PlayRequest opening = JoinFrogger(shape.matches_per_stream);
  const auto answer = [&](const v1::PlayResponse& response,
                          v1::PlayRequest& request) {
    StayPut(response, request);
    if (!response.frames().empty() && response.frames(0).number() == 200) {
      sample = response.frames(0);
    }
    return response.frames_size();
  };
  const Speed speed =
      Measure(shape, server.endpoint.ToString(), server.token, opening, answer);
  done.count_down();
  return speed;
}

// Of a server that sends `response` for every request.
Speed MeasureEcho(Shape shape, const v1::PlayResponse& response,
                  const auto& answer) {
  shape.time = 2s;
  Spawned server({.words = {ProgramPath("play_bench"), "echo"},
                  .input = response.SerializeAsString()});
  return Measure(shape, server.AwaitErr("listening on "), "none", {},
                 [&](const v1::PlayResponse& echoed, v1::PlayRequest& request) {
                   answer(echoed, request);
                   return shape.matches_per_stream;
                 });
}

// Each message is one string, as long as `frames` or as the moves for them.
Speed MeasureBareEcho(const Shape& shape, const v1::PlayResponse& frames) {
  v1::PlayRequest moves;
  StayPut(frames, moves);
  const std::string filler(moves.ByteSizeLong(), 'x');
  v1::PlayResponse response;
  response.set_farewell(std::string(frames.ByteSizeLong(), 'x'));
  return MeasureEcho(shape, response,
                     [&](const auto& /*response*/, v1::PlayRequest& request) {
                       request.mutable_resume()->set_resume_token(filler);
                     });
}

void Compare(const Shape& shape) {
  std::vector<Speed> real;
  std::vector<Speed> bare;
  std::vector<Speed> typed;
  for (int i = 0; i < kRepeats; ++i) {
    v1::Frame sample;
    real.push_back(MeasureArena(shape, sample));
    v1::PlayResponse frames;
    while (frames.frames_size() < shape.matches_per_stream) {
      *frames.add_frames() = sample;
    }
    bare.push_back(MeasureBareEcho(shape, frames));
    typed.push_back(MeasureEcho(shape, frames, StayPut));
  }
  const Speed arena = MedianOf(real);
  std::printf("%d x %d, %d stalled spectators\n", shape.connections,
              shape.matches_per_stream, shape.stalled_spectators);
  for (const auto& [name, speed] :
       {std::pair("arena", arena), std::pair("bare echo", MedianOf(bare)),
        std::pair("typed echo", MedianOf(typed))}) {
    std::printf(
        "  %-10s %7.0f frames/s (%.2f), median round trip %.3f ms (%.2f)\n",
        name, speed.frames_per_second,
        arena.frames_per_second / speed.frames_per_second, speed.round_trip_ms,
        arena.round_trip_ms / speed.round_trip_ms);
  }
}

}  // namespace
}  // namespace botarena::test

int main(int argc, char** argv) {
  using botarena::test::Shape;
  // As in arena-server, for the echo and the client too.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  if (argc == 2) botarena::test::ServeEcho();
  if (argc == 4) {
    botarena::v1::Frame sample;
    const Shape shape = {.connections = std::stoi(argv[1]),
                         .matches_per_stream = std::stoi(argv[2]),
                         .time = std::chrono::seconds(std::stoi(argv[3]))};
    std::printf("%.0f frames/s\n",
                MeasureArena(shape, sample).frames_per_second);
    return 0;
  }
  std::puts(
      "connections x matches on each; in brackets, the arena over that row");
  if (argc == 3) {
    botarena::test::Compare({.connections = std::stoi(argv[1]),
                             .matches_per_stream = std::stoi(argv[2])});
    return 0;
  }
  for (const Shape& shape :
       {Shape{}, Shape{.stalled_spectators = 20}, Shape{.connections = 64},
        Shape{.matches_per_stream = 256}}) {
    botarena::test::Compare(shape);
  }
}
