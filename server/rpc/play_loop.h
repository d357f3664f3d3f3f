// The engine's thread: carries Play streams between gRPC and the engine.
#pragma once

#include <grpcpp/alarm.h>
#include <grpcpp/completion_queue.h>

#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <thread>
#include <unordered_map>
#include <vector>

#include "server/engine/engine.h"
#include "server/rpc/grpc_support.h"
#include "server/rpc/loopback_tick.h"

namespace botarena::server {

// A move goes from the socket through the referee and back out on this one
// thread, with no hand-over.
class PlayLoop {
 public:
  // The server must have started, and must outlive the loop.
  PlayLoop(grpc::Server& server, ArenaService& service,
           grpc::ServerCompletionQueue& queue, Engine& engine);
  // The server must have been shut down.
  ~PlayLoop();

  // Stops the engine, and waits until it has announced its last results.
  void StopEngine();

 private:
  class Call;

  void Run();
  void Handle(void* tag, bool ok);
  void FlushCalls();
  void TakeMail();
  // Runs all the mail in short slices, and handles waiting events before each.
  // So frames do not queue behind thousands of matches that end or begin.
  void RunMailBetweenEvents();
  // Hands a request to the engine; false if it cannot be read.
  bool Deliver(const std::shared_ptr<Stream>& stream, grpc::ByteBuffer& bytes);
  void AcceptNextCall();
  // Ticks once the moves that have reached this host are handled.
  void OnTickDue();
  void Tick();

  ArenaService& service_;
  grpc::ServerCompletionQueue& queue_;
  Engine& engine_;
  std::unordered_map<Call*, std::unique_ptr<Call>> calls_;
  // Calls with something to do once the current event is handled.
  std::vector<Call*> to_flush_;
  // Taken from the mailbox, and still to be run.
  std::deque<std::function<void()>> mail_;
  // Requests are parsed into this, so that a move allocates nothing.
  std::vector<char> scratch_ = std::vector<char>(256 << 10);
  LoopbackTick loopback_tick_;
  grpc::Alarm tick_alarm_;
  grpc::Alarm mail_alarm_;
  QueueTag on_tick_due_ = [this](bool /*ok*/) { OnTickDue(); };
  QueueTag on_loopback_tick_ = [this](bool /*ok*/) { Tick(); };
  QueueTag on_mail_ = [this](bool /*ok*/) { TakeMail(); };
  Instant next_timeout_check_;
  std::optional<std::promise<void>> engine_stopped_;
  bool stopping_ = false;
  bool ending_ = false;
  std::jthread thread_;
};

}  // namespace botarena::server
