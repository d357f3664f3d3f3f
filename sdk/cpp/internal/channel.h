// What every gRPC client of an arena needs.
#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "sdk/cpp/endpoint.h"

namespace botarena {

// What a channel carries, which decides how soon it gives up on a silent
// server.
enum class Traffic {
  // Anything but Play. It bears with a slow link, and disconnects when unused.
  kCalls,
  // Notices a dead connection within the default bank.
  kPlay,
};

// It connects when it is first used.
std::shared_ptr<grpc::Channel> OpenChannel(const Endpoint& endpoint,
                                           Traffic traffic = Traffic::kCalls);

// Does nothing if `token` is empty.
void Authorise(const std::string& token, grpc::ClientContext& context);

// Its message is safe to print on a terminal.
absl::Status FromGrpc(const grpc::Status& status);

}  // namespace botarena
