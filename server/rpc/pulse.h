// A call from the server to itself, which waits its turn among the sockets.
#pragma once

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/server.h>

#include <memory>

namespace botarena::server {

// An alarm overtakes the moves that gRPC has yet to read from their sockets. A
// pulse comes back behind them, since sockets are read in the order in which
// they became ready.
class Pulse {
 public:
  Pulse(grpc::Server& server, grpc::CompletionQueue& queue)
      : server_(server), queue_(queue) {}

  // Queues `tag` once the pulse is back, or is given up for lost. Returns false
  // if it cannot be sent. One at a time, and only while the server is running.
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
