// An engine with its real pools and store, and bots that need no transport.
#pragma once

#include <gmock/gmock.h>

#include <list>
#include <set>
#include <thread>

#include "server/engine/engine.h"
#include "tests/support/fake_clock.h"
#include "tests/support/fixtures.h"
#include "tests/support/postgres.h"

namespace botarena::server {

using test::Must;

inline constexpr char kLadders[] = R"(
[[ladder]]
name = "frogger"
options = { length = 50 }
closing_matches = 4
[[ladder]]
name = "meanmax"
closing_matches = 6
)";

// A built-in bot at the far end of a stream.
struct Peer {
  BotFactory make;
  std::shared_ptr<Stream> stream;
  std::map<uint32_t, std::unique_ptr<Bot>> bots;
  std::vector<v1::Match> results;
};

class EngineTest : public ::testing::Test {
 protected:
  void Start(const std::string& settings, EngineClock& clock) {
    SetLogThreshold(Severity::kWarning);
    Config config =
        Must(LoadConfig({.config = folder_.Write("toml", settings + kLadders),
                         .db = test::NewDatabase(folder_)}));
    config.house_matches = 0;
    services_ = Must(Services::Open(config));
    engine_ = std::make_unique<Engine>(*services_, clock);
  }
  void Start(const std::string& settings = "") { Start(settings, clock_); }

  // Returns once it has joined. Its account is its name up to a '-'.
  Peer& Join(const std::string& name, const std::string& ladder, int matches,
             int parallel = 1) {
    Must(services_->store->WriteAndWait([&](Sql& sql) {
      return AddToken(sql, name.substr(0, name.find('-')), name);
    }));
    Peer& peer = peers_.emplace_back();
    peer.make = Must(FindBuiltinBot(*Must(FindGame(ladder)),
                                    ladder == "frogger" ? "builtin:solver"
                                                        : "builtin:steady"))
                    ->make;
    peer.stream = std::make_shared<Stream>(
        Caller{name, services_->config.owner_key}, Outbox([] {}));
    v1::PlayRequest request;
    request.mutable_join()->set_ladder(ladder);
    request.mutable_join()->set_bot(name);
    request.mutable_join()->set_matches(matches);
    request.mutable_join()->set_parallel(parallel);
    engine_->streams().OnRequest(peer.stream, request);
    while (peer.stream->session == nullptr && !peer.stream->outbox.closing())
      engine_->mailbox().Drain();
    return peer;
  }

  void Serve(Peer& peer) {
    v1::PlayResponse response;
    if (!peer.stream->outbox.Take(response)) return;
    v1::PlayRequest request;
    for (const v1::Start& start : response.starts()) {
      (peer.bots[start.seat_id()] = peer.make())->Begin(start);
      request.add_ready()->set_seat_id(start.seat_id());
    }
    for (const v1::Frame& frame : response.frames()) {
      v1::Move& move = *request.add_moves() =
          peer.bots.at(frame.seat_id())->Play(frame);
      move.set_seat_id(frame.seat_id());
      move.set_frame(frame.number());
    }
    for (const v1::Result& result : response.results())
      peer.results.push_back(result.match());
    engine_->streams().OnRequest(peer.stream, request);
  }

  virtual void Turn() {
    engine_->OnTick();
    engine_->mailbox().Drain();
    for (Peer& peer : peers_) Serve(peer);
    std::this_thread::yield();
  }

  void RunUntil(const std::function<bool()>& done) {
    while (!done()) Turn();
  }

  void RunUntilResults(const Peer& peer, size_t count) {
    RunUntil([&] { return peer.results.size() >= count; });
  }

  static std::multiset<std::string> NamesIn(const v1::Match& match) {
    std::multiset<std::string> names;
    for (const v1::SeatResult& seat : match.seats()) names.insert(seat.bot());
    return names;
  }

  test::TemporaryFolder folder_;
  test::FakeClock clock_;
  std::unique_ptr<Services> services_;
  std::list<Peer> peers_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace botarena::server
