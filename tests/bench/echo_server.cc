#include "tests/bench/echo_server.h"

#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <iostream>
#include <list>

#include "botarena/v1/service.grpc.pb.h"

namespace botarena::test {
namespace {

struct Call {
  enum class Step { kAccept, kRead, kWrite };

  grpc::ServerContext context;
  grpc::ServerAsyncReaderWriter<v1::PlayResponse, v1::PlayRequest> rpc{
      &context};
  v1::PlayRequest request;
  Step step = Step::kAccept;
};

}  // namespace

void ServeEcho() {
  v1::PlayResponse response;
  response.ParseFromIstream(&std::cin);
  v1::Arena::AsyncService service;
  grpc::ServerBuilder builder;
  int port = 0;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(),
                           &port);
  builder.RegisterService(&service);
  const auto queue = builder.AddCompletionQueue();
  const auto server = builder.BuildAndStart();
  std::cerr << "listening on 127.0.0.1:" << port << "\n";

  std::list<Call> calls;
  const auto listen = [&] {
    Call& call = calls.emplace_back();
    service.RequestPlay(&call.context, &call.rpc, queue.get(), queue.get(),
                        &call);
  };
  listen();
  void* tag = nullptr;
  for (bool ok = false; queue->Next(&tag, &ok);) {
    Call& call = *static_cast<Call*>(tag);
    if (!ok) continue;
    if (call.step == Call::Step::kAccept) listen();
    if (call.step == Call::Step::kRead) {
      call.step = Call::Step::kWrite;
      call.rpc.Write(response, &call);
    } else {
      call.step = Call::Step::kRead;
      call.rpc.Read(&call.request, &call);
    }
  }
}

}  // namespace botarena::test
