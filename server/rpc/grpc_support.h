// What the files that speak gRPC share.
#pragma once

#include <grpcpp/completion_queue.h>
#include <grpcpp/server_context.h>

#include <functional>
#include <string>

#include "absl/status/status.h"
#include "botarena/v1/service.grpc.pb.h"
#include "sdk/base/clock.h"
#include "server/support/caller.h"
#include "server/support/fair_places.h"
#include "server/support/proxies.h"

namespace botarena::server {

// Play and Watch run on completion queues, and all other calls on gRPC's own
// threads.
using ArenaService = v1::Arena::WithRawMethod_Play<
    v1::Arena::WithRawMethod_Watch<v1::Arena::Service>>;

// A completion queue's tag. It is told whether its operation succeeded.
using QueueTag = std::function<void(bool ok)>;

// Calls the tags that are ready, without waiting, for at most `limit`.
void HandleReadyEvents(grpc::CompletionQueue& queue, Duration limit);

// Abseil and gRPC use the same status codes.
inline grpc::Status ToGrpc(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message())};
}

Caller CallerOf(const grpc::ServerContext& context);

// The caller's identity for FairPlaces, without the account, which only the
// database knows.
Claimant ClaimantOf(const grpc::ServerContext& context, const Proxies& proxies);

inline grpc::ByteBuffer BufferOf(const std::string& bytes) {
  const grpc::Slice slice(bytes);
  return {&slice, 1};
}

// Uses up `bytes`. False if they are no such message.
template <typename Message>
bool ParseBuffer(grpc::ByteBuffer& bytes, Message& message) {
  return grpc::SerializationTraits<Message>::Deserialize(&bytes, &message).ok();
}

}  // namespace botarena::server
