#include "server/rpc/loopback_tick.h"

#include <grpcpp/create_channel_posix.h>
#include <grpcpp/server_posix.h>
#include <sys/socket.h>

#include "server/engine/engine.h"

namespace botarena::server {

bool LoopbackTick::Send(void* tag) {
  if (status_.error_code() == grpc::StatusCode::UNAVAILABLE) stub_.reset();
  if (stub_ == nullptr && !Connect()) return false;
  context_ = std::make_unique<grpc::ClientContext>();
  // Soon enough that a flood of messages cannot pass for a stall.
  context_->set_deadline(std::chrono::system_clock::now() + kLongestStall / 2);
  // The engine's own thread refuses an empty request, and that is the answer.
  const grpc::Slice empty;
  const auto call =
      stub_->PrepareUnaryCall(context_.get(), "/botarena.v1.Arena/Play",
                              grpc::ByteBuffer(&empty, 1), &queue_);
  call->StartCall();
  call->Finish(&reply_, &status_, tag);
  return true;
}

bool LoopbackTick::Connect() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0,
                 ends) != 0) {
    return false;
  }
  grpc::AddInsecureChannelFromFd(&server_, ends[0]);
  stub_ = std::make_unique<grpc::GenericStub>(
      grpc::CreateInsecureChannelFromFd("pulse", ends[1]));
  return true;
}

}  // namespace botarena::server
