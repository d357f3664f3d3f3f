#include "tests/bench/play_driver.h"

#include <grpcpp/create_channel.h>

#include <algorithm>
#include <list>
#include <map>

#include "botarena/v1/service.grpc.pb.h"

namespace botarena::test {
namespace {

using google::protobuf::Arena;

google::protobuf::ArenaOptions LargeBlocks() {
  google::protobuf::ArenaOptions options;
  options.start_block_size = 1024;
  options.max_block_size = 64 << 10;
  return options;
}

class Connection {
 public:
  Connection(const std::string& address, const std::string& token,
             const v1::PlayRequest& opening, grpc::CompletionQueue& queue) {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
    v1::Arena::Stub stub(grpc::CreateCustomChannel(
        address, grpc::InsecureChannelCredentials(), arguments));
    context_.AddMetadata("authorization", "Bearer " + token);
    *request_ = opening;
    rpc_ = stub.AsyncPlay(&context_, &queue, this);
  }

  // Its one operation has completed. Returns how soon to call Write, if at all.
  std::optional<Duration> Proceed(const Answerer& answer) {
    if (step_ == Step::kOpening) return Duration(0);
    if (step_ == Step::kReading) {
      return answer(*response_, {SteadyNow() - written_at_, interval_},
                    *request_);
    }
    Read();
    return std::nullopt;
  }

  void Write() {
    step_ = Step::kWriting;
    const Instant before = std::exchange(written_at_, SteadyNow());
    interval_ = written_at_ - before;
    rpc_->Write(*request_, this);
  }

  void Cancel() { context_.TryCancel(); }

 private:
  enum class Step { kOpening, kWriting, kReading };

  void Read() {
    step_ = Step::kReading;
    arena_.Reset();
    request_ = v1::PlayRequest::default_instance().New(&arena_);
    response_ = v1::PlayResponse::default_instance().New(&arena_);
    rpc_->Read(response_, this);
  }

  grpc::ClientContext context_;
  std::unique_ptr<
      grpc::ClientAsyncReaderWriter<v1::PlayRequest, v1::PlayResponse>>
      rpc_;
  Arena arena_{LargeBlocks()};
  v1::PlayRequest* request_ = v1::PlayRequest::default_instance().New(&arena_);
  v1::PlayResponse* response_ = nullptr;
  Step step_ = Step::kOpening;
  Instant written_at_;
  Duration interval_{0};
};

// The driver's streams bring no key, and so have a stranger's limits.
constexpr char kBenchSettings[] = R"(house_matches = 0
limits.seats_per_account = 20000
limits.names_per_account = 10000
limits.versions_per_day = 100000
limits.rival_share_percent = 100
limits.self_play = true
)";

}  // namespace

BenchServer::BenchServer(const std::string& config)
    : process({{ProgramPath("arena-server"), "--listen", "127.0.0.1:0", "--db",
                folder.path() / "db", "--workers", "0", "--config",
                folder.Write("toml", kBenchSettings + config)}}),
      endpoint(Must(Endpoint::Parse(process.AwaitErr("listening on ")))),
      token(Must(Must(Client::Connect(endpoint)).Register()).token()) {}

void Drive(const std::string& address, const std::string& token,
           int connections, const v1::PlayRequest& opening,
           const Answerer& answer, Instant end) {
  grpc::CompletionQueue queue;
  std::list<Connection> all;
  for (int i = 0; i < connections; ++i) {
    all.emplace_back(address, token, opening, queue);
  }
  void* tag = nullptr;
  bool ok = true;
  // Answers that are due go ahead of whatever waits to be read.
  std::multimap<Instant, Connection*> held;
  for (Instant now = SteadyNow(); now < end && ok; now = SteadyNow()) {
    const Instant due = held.empty() ? end : held.begin()->first;
    if (due <= now) {
      held.extract(held.begin()).mapped()->Write();
      continue;
    }
    const auto deadline = std::chrono::system_clock::now() + (due - now);
    if (queue.AsyncNext(&tag, &ok, deadline) != queue.GOT_EVENT || !ok)
      continue;
    Connection& connection = *static_cast<Connection*>(tag);
    if (const std::optional<Duration> pause = connection.Proceed(answer)) {
      held.emplace(SteadyNow() + *pause, &connection);
    }
  }
  const bool broke = !ok;
  for (Connection& connection : all) connection.Cancel();
  queue.Shutdown();
  while (queue.Next(&tag, &ok)) {
  }
  if (broke) throw std::runtime_error("a stream ended");
}

v1::PlayRequest JoinFrogger(int parallel) {
  v1::PlayRequest opening;
  v1::Join& join = *opening.mutable_join();
  join.set_ladder("frogger");
  join.set_bot("bench");
  join.set_matches(-1);
  join.set_parallel(parallel);
  return opening;
}

void StayPut(const v1::PlayResponse& response, v1::PlayRequest& answer) {
  for (const v1::Start& start : response.starts()) {
    answer.add_ready()->set_seat_id(start.seat_id());
  }
  for (const v1::Frame& frame : response.frames()) {
    v1::Move& move = *answer.add_moves();
    move.set_seat_id(frame.seat_id());
    move.set_frame(frame.number());
    move.mutable_frogger()->set_hop(v1::frogger::STAY);
  }
}

double Percentile(std::vector<Duration>& times, double percent) {
  if (times.empty()) return 0;
  const auto place = times.begin() +
                     static_cast<int64_t>(
                         static_cast<double>(times.size() - 1) * percent / 100);
  std::ranges::nth_element(times, place);
  return ToMilliseconds(*place);
}

}  // namespace botarena::test
