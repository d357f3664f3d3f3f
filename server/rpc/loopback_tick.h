// A call from the server to itself, which waits its turn among the sockets.
#pragma once

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/server.h>

#include <memory>

namespace botarena::server {

// An alarm overtakes the moves that gRPC has yet to read from their sockets.
// This call returns after them, since sockets are read in the order in which
// they became ready.
class LoopbackTick {
 public:
  LoopbackTick(grpc::Server& server, grpc::CompletionQueue& queue)
      : server_(server), queue_(queue) {}

  // Queues `tag` once the call has returned or timed out. Returns false if it
  // cannot be sent. One at a time, and only while the server is running.
  bool Send(void* tag);

 private:
  bool Connect();

  grpc::Server& server_;
  grpc::CompletionQueue& queue_;
  std::unique_ptr<grpc::GenericStub> stub_;
  std::unique_ptr<grpc::ClientContext> context_;
  grpc::ByteBuffer reply_;
  grpc::Status status_;
};

}  // namespace botarena::server
