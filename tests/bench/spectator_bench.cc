// What 1,000 spectators on the HTTP port, a tenth of them stalled, cost the
// bots of the match that they watch, and how soon those that read get each
// frame.
//
// Blocks with and without spectators alternate. Each is the same match, at 20
// frames a second. A round trip runs from sending the moves to receiving the
// next frames, so it has no think time in it. A spectator's delay runs from
// that same sending, and a frame that never arrives counts as late.
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <deque>
#include <map>
#include <thread>

#include "absl/strings/str_cat.h"
#include "sdk/base/clock.h"
#include "sdk/cpp/client.h"
#include "sdk/games/players.h"
#include "tests/support/http_peer.h"
#include "tests/support/spawn.h"

namespace botarena::test {
namespace {

constexpr int kReaders = 900;
constexpr int kStalled = 100;
constexpr int kPairsOfBlocks = 6;
constexpr int kFramesPerBlock = 100;
constexpr Duration kFrameTime = std::chrono::milliseconds(50);
constexpr Duration kSoonEnough = std::chrono::milliseconds(50);
constexpr int kFloodFrames = 50'000;

// One thread reads for all, and notes when each frame arrives.
class Audience {
 public:
  struct Arrival {
    int frame;
    Instant time;
  };

  // Returns when each reader has the first view.
  Audience(int port, const std::string& match_id) {
    for (int i = 0; i < kReaders + kStalled; ++i) {
      HttpPeer& peer = peers_.emplace_back(port, /*stalls=*/i >= kReaders);
      peer.Send(RequestText("GET /ui/matches/" + match_id + "/live"));
      if (peer.ReadHead().status != 200) throw std::runtime_error("refused");
    }
    for (int i = 0; i < kReaders; ++i) {
      while (peers_[i].ReadEvent().value().find(kView) == std::string::npos) {
      }
      epoll_event interest = {EPOLLIN, {.ptr = &peers_[i]}};
      epoll_ctl(poller_, EPOLL_CTL_ADD, peers_[i].socket(), &interest);
    }
    thread_ = std::jthread([this](const std::stop_token& stop) { Read(stop); });
  }

  ~Audience() {
    thread_ = {};
    close(poller_);
  }

  std::deque<Arrival> Leave() {
    thread_ = {};
    return std::move(arrivals_);
  }

 private:
  static constexpr std::string_view kView = "{\"frame\":";

  void Read(const std::stop_token& stop) {
    std::vector<epoll_event> ready(kReaders);
    while (!stop.stop_requested()) {
      const int count = epoll_wait(poller_, ready.data(), kReaders, 100);
      for (int i = 0; i < count; ++i) {
        HttpPeer& peer = *static_cast<HttpPeer*>(ready[i].data.ptr);
        if (!peer.Receive()) {
          epoll_ctl(poller_, EPOLL_CTL_DEL, peer.socket(), nullptr);
        }
        while (const auto event = peer.TakeEvent()) Note(*event);
      }
    }
  }

  void Note(const std::string& event) {
    for (size_t at = 0; (at = event.find(kView, at)) != std::string::npos;) {
      at += kView.size();
      const int frame = std::atoi(&event[at]);
      // A board may have a member of the same name, which is no number.
      if (frame == 0 || frame > kFramesPerBlock) continue;
      arrivals_.push_back({frame, SteadyNow()});
    }
  }

  const int poller_ = epoll_create1(EPOLL_CLOEXEC);
  std::deque<HttpPeer> peers_;
  std::deque<Arrival> arrivals_;
  std::jthread thread_;
};

// A practice match in which one stream has every seat.
class Match {
 public:
  Match(const Client& client, const std::string& name, const std::string& bot,
        const OptionValues& options = {})
      : stream_(client.OpenPlayStream()) {
    const Game& game = *Must(FindGame(name));
    v1::Join& join = *request_.mutable_join();
    join.set_ladder(name);
    join.set_bot("bench");
    v1::Practice& practice = *join.mutable_practice();
    practice.set_seed(1);
    practice.mutable_options()->insert(options.begin(), options.end());
    practice.mutable_clock();
    const size_t seats = game.facts().seats;
    for (size_t i = 1; i < seats; ++i) practice.add_opponents("self");
    stream_->Write(request_);
    request_.Clear();
    while (bots_.size() < seats) {
      for (const v1::Start& start : Next().starts()) {
        id_ = start.match_id();
        bots_[start.seat_id()] = Must(FindBuiltinBot(game, bot))->make();
        bots_[start.seat_id()]->Begin(start);
        request_.add_ready()->set_seat_id(start.seat_id());
      }
    }
    PlayFrame();
  }

  ~Match() {
    request_.Clear();
    request_.set_leave(true);
    stream_->Write(request_);
    while (stream_->Read(response_)) {
    }
  }

  const std::string& id() const { return id_; }

  // Returns the round trip, and thinks about the next moves.
  Duration PlayFrame() {
    const Instant sent = SteadyNow();
    stream_->Write(request_);
    while (Next().frames().empty()) {
    }
    const Duration round_trip = SteadyNow() - sent;
    request_.Clear();
    for (const v1::Frame& frame : response_.frames()) {
      v1::Move& move = *request_.add_moves() =
          bots_[frame.seat_id()]->Play(frame);
      move.set_seat_id(frame.seat_id());
      move.set_frame(frame.number());
    }
    return round_trip;
  }

 private:
  const v1::PlayResponse& Next() {
    if (!stream_->Read(response_)) throw std::runtime_error("the match ended");
    return response_;
  }

  const std::unique_ptr<PlayStream> stream_;
  std::map<uint32_t, std::unique_ptr<Bot>> bots_;
  std::string id_;
  v1::PlayRequest request_;
  v1::PlayResponse response_;
};

struct Samples {
  std::vector<Duration> round_trips;
  std::vector<Duration> delays;
};

void PlayBlock(Match& match, Audience* audience, Samples& samples) {
  std::vector<Instant> sent(kFramesPerBlock + 1);
  const Instant begin = SteadyNow();
  for (int frame = 1; frame <= kFramesPerBlock; ++frame) {
    std::this_thread::sleep_until(begin + frame * kFrameTime);
    sent[frame] = SteadyNow();
    samples.round_trips.push_back(match.PlayFrame());
  }
  if (audience == nullptr) return;
  std::this_thread::sleep_for(10 * kSoonEnough);
  for (const auto& [frame, time] : audience->Leave()) {
    samples.delays.push_back(time - sent[frame]);
  }
}

double QuantileMs(std::vector<Duration>& values, double share) {
  std::ranges::sort(values);
  return ToMilliseconds(values[static_cast<size_t>(share * values.size())]);
}

class Bench {
 public:
  void Compare(const std::string& game, const std::string& bot) {
    Samples alone;
    Samples watched;
    for (int pair = 0; pair < kPairsOfBlocks; ++pair) {
      {
        Match match(client_, game, bot);
        PlayBlock(match, nullptr, alone);
      }
      Match match(client_, game, bot);
      Audience audience(port_, match.id());
      PlayBlock(match, &audience, watched);
    }
    const double before = QuantileMs(alone.round_trips, 0.5);
    const double after = QuantileMs(watched.round_trips, 0.5);
    const double in_time = std::ranges::count_if(
        watched.delays, [](Duration delay) { return delay <= kSoonEnough; });
    std::printf("%-8s %8.3f %10.3f %+6.1f%% %12.2f%% %9.1f %6.1f %8d\n",
                game.c_str(), before, after, 100 * (after / before - 1),
                100 * in_time / (kReaders * kFramesPerBlock * kPairsOfBlocks),
                QuantileMs(watched.delays, 0.5),
                QuantileMs(watched.delays, 0.99), Megabytes("VmHWM:"));
  }

  // A block is too short to fill all that a stalled spectator may have queued.
  void Flood() {
    Match match(client_, "frogger", "builtin:solver",
                {{"length", absl::StrCat(kFloodFrames)}});
    const Audience audience(port_, match.id());
    std::printf("\nresident MB, every tenth of %d frames at full speed:",
                kFloodFrames);
    for (int frame = 1; frame < kFloodFrames; ++frame) {
      match.PlayFrame();
      if (frame % (kFloodFrames / 10) == 1) {
        std::printf(" %d", Megabytes("VmRSS:"));
      }
    }
    std::puts("");
  }

 private:
  Client SignIn() {
    Client client = Must(Client::Connect(
        Must(Endpoint::Parse(server_.AwaitErr("listening on ")))));
    client.set_token(Must(client.Register()).token());
    return client;
  }

  int Megabytes(const std::string& field) const {
    const std::string status =
        Slurp(absl::StrCat("/proc/", server_.pid(), "/status"));
    return std::stoi(status.substr(status.find(field) + field.size())) / 1024;
  }

  const TemporaryFolder folder_;
  Spawned server_{
      {{ProgramPath("arena-server"), "--listen", "127.0.0.1:0", "--http",
        "127.0.0.1:0", "--workers", "0", "--db", folder_.path() / "db",
        "--config", folder_.Write("toml", "house_matches = 0")}}};
  const int port_ = std::stoi(server_.AwaitErr("serving http://127.0.0.1:"));
  const Client client_ = SignIn();
};

}  // namespace
}  // namespace botarena::test

int main() {
  rlimit descriptors = {};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);

  botarena::test::Bench bench;
  std::puts(
      "         median round trip, ms               spectators' delay, ms\n"
      "game        alone    watched   added  within 50 ms    median    99%  "
      "peak MB");
  bench.Compare("frogger", "builtin:solver");
  bench.Compare("meanmax", "builtin:random");
  bench.Flood();
}
