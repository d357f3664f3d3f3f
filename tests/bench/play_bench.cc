// Frames a second through a real arena-server, beside a bare gRPC echo of
// messages of the same size. Matches are ranked, so they have their rules,
// clocks, records and pars. One client thread drives both servers.
#include <grpcpp/create_channel.h>

#include <algorithm>
#include <cstdio>
#include <latch>
#include <list>
#include <thread>

#include "botarena/v1/service.grpc.pb.h"
#include "sdk/cpp/client.h"
#include "sdk/match/clock.h"
#include "tests/bench/echo_server.h"
#include "tests/support/spawn.h"

namespace botarena::test {
namespace {

constexpr auto kWarmUp = std::chrono::milliseconds(300);
constexpr auto kMeasure = std::chrono::milliseconds(1500);
constexpr int kRepeats = 3;

struct Shape {
  int connections;
  int matches_per_stream;
  int stalled_spectators = 0;
};

struct Measurement {
  double frames_per_second = 0;
  // For one frame.
  int bytes_down = 0;
  int bytes_up = 0;
};

// A stream that writes, reads, and writes again.
struct Stream {
  grpc::ClientContext context;
  std::unique_ptr<
      grpc::ClientAsyncReaderWriter<v1::PlayRequest, v1::PlayResponse>>
      rpc;
  v1::PlayRequest request;
  v1::PlayResponse response;
  bool has_started = false;
  bool is_reading = false;
};

// Fills in the stream's next request, and returns the frames in its response.
using Answerer = std::function<int(Stream&)>;

double Drive(const std::string& address, const std::string& token,
             int connections, const v1::PlayRequest& opening,
             const Answerer& answer) {
  grpc::CompletionQueue queue;
  std::list<Stream> streams(connections);
  for (Stream& stream : streams) {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
    v1::Arena::Stub stub(grpc::CreateCustomChannel(
        address, grpc::InsecureChannelCredentials(), arguments));
    stream.context.AddMetadata("authorization", "Bearer " + token);
    stream.request = opening;
    stream.rpc = stub.AsyncPlay(&stream.context, &queue, &stream);
  }
  const Instant begin = SteadyNow() + kWarmUp;
  int64_t frames = 0;
  void* tag = nullptr;
  bool ok = false;
  while (SteadyNow() < begin + kMeasure && queue.Next(&tag, &ok)) {
    if (!ok) throw std::runtime_error("a stream ended");
    Stream& stream = *static_cast<Stream*>(tag);
    if (stream.is_reading) frames += answer(stream) * (SteadyNow() >= begin);
    stream.is_reading =
        std::exchange(stream.has_started, true) && !stream.is_reading;
    if (stream.is_reading) {
      stream.rpc->Read(&stream.response, &stream);
    } else {
      stream.rpc->Write(stream.request, &stream);
    }
  }
  for (Stream& stream : streams) stream.context.TryCancel();
  queue.Shutdown();
  while (queue.Next(&tag, &ok)) {
  }
  return 1000 * static_cast<double>(frames) / ToMilliseconds(kMeasure);
}

int StayPut(Stream& stream, Measurement& sizes) {
  stream.request.Clear();
  for (const v1::Start& start : stream.response.starts()) {
    stream.request.add_ready()->set_seat_id(start.seat_id());
  }
  for (const v1::Frame& frame : stream.response.frames()) {
    v1::Move& move = *stream.request.add_moves();
    move.set_seat_id(frame.seat_id());
    move.set_frame(frame.number());
    move.mutable_frogger()->set_hop(v1::frogger::STAY);
    if (frame.number() != 200) continue;
    sizes.bytes_down = static_cast<int>(frame.ByteSizeLong());
    sizes.bytes_up = static_cast<int>(move.ByteSizeLong());
  }
  return stream.response.frames_size();
}

Measurement MeasureArena(const Shape& shape) {
  const TemporaryFolder folder;
  Spawned server({{ProgramPath("arena-server"), "--listen", "127.0.0.1:0",
                   "--db", folder.path() / "db", "--config",
                   folder.Write("toml", "house_matches = 0")}});
  const Endpoint endpoint =
      Must(Endpoint::Parse(server.AwaitErr("listening on ")));
  const std::string token =
      Must(Must(Client::Connect(endpoint)).Register()).token();

  std::latch done(1);
  std::list<std::jthread> spectators;
  for (int i = 0; i < shape.stalled_spectators; ++i) {
    spectators.emplace_back([&done, client = Must(Client::Connect(endpoint))](
                                const std::stop_token& stop) {
      v1::WatchRequest request;
      request.set_ladder("frogger");
      Must(client.Watch(
          request,
          [&done](auto& /*news*/) {
            done.wait();
            return false;
          },
          stop));
    });
  }

  v1::PlayRequest opening;
  v1::Join& join = *opening.mutable_join();
  join.set_ladder("frogger");
  join.set_bot("bench");
  join.set_matches(-1);
  join.set_parallel(shape.matches_per_stream);
  Measurement measured;
  measured.frames_per_second =
      Drive(endpoint.ToString(), token, shape.connections, opening,
            [&](Stream& stream) { return StayPut(stream, measured); });
  done.count_down();
  return measured;
}

double MeasureEcho(const Shape& shape, const Measurement& sizes) {
  const int frames = shape.matches_per_stream;
  Spawned server(
      {{ProgramPath("play_bench"), std::to_string(frames * sizes.bytes_down)}});
  v1::PlayRequest request;
  request.mutable_resume()->set_resume_token(
      std::string(static_cast<size_t>(frames) * sizes.bytes_up, 'x'));
  return Drive(server.AwaitErr("listening on "), "none", shape.connections,
               request, [frames](Stream& /*stream*/) { return frames; });
}

void Compare(const Shape& shape) {
  double arena = 0;
  double echo = 0;
  for (int i = 0; i < kRepeats; ++i) {
    const Measurement measured = MeasureArena(shape);
    arena = std::max(arena, measured.frames_per_second);
    echo = std::max(echo, MeasureEcho(shape, measured));
  }
  std::printf("%11d %7d %10d %12.0f %12.0f %6.2f\n", shape.connections,
              shape.matches_per_stream, shape.stalled_spectators, arena, echo,
              arena / echo);
}

}  // namespace
}  // namespace botarena::test

int main(int argc, char** argv) {
  using botarena::test::Shape;
  if (argc == 2) botarena::test::ServeEcho(std::stoi(argv[1]));
  std::puts("connections matches spectators arena frames  echo frames  ratio");
  for (const Shape& shape :
       {Shape{1, 1}, Shape{1, 1, 20}, Shape{64, 1}, Shape{1, 256}}) {
    botarena::test::Compare(shape);
  }
}
