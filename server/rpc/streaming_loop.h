// One thread that serves all server-streaming calls.
#pragma once

#include <grpcpp/completion_queue.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>
#include <grpcpp/support/byte_buffer.h>

#include <functional>
#include <list>
#include <memory>
#include <thread>
#include <vector>

#include "server/api/message_source.h"

namespace botarena::server {

// The thread never waits on its queue, because gRPC would then have it poll the
// sockets, and every move would be handed from it to the engine's thread.
class StreamingLoop {
 public:
  using Writer = grpc::ServerAsyncWriter<grpc::ByteBuffer>;

  struct Method {
    // Asks gRPC for the next call, as a raw method's RequestNAME does.
    std::function<void(grpc::ServerContext*, grpc::ByteBuffer* request, Writer*,
                       grpc::ServerCompletionQueue*, void* tag)>
        listen;
    // Must not wait. Null if the request cannot be read.
    std::function<std::unique_ptr<MessageSource>(const grpc::ServerContext&,
                                                 grpc::ByteBuffer& request)>
        open;
  };

  // The server must have started. The queue is for this loop alone.
  StreamingLoop(grpc::ServerCompletionQueue& queue,
                std::vector<Method> methods);
  // The server must have been shut down.
  ~StreamingLoop();

 private:
  class Call;

  void Run(const std::stop_token& stop);

  grpc::ServerCompletionQueue& queue_;
  const std::vector<Method> methods_;
  std::list<std::unique_ptr<Call>> calls_;
  std::jthread thread_;
};

}  // namespace botarena::server
