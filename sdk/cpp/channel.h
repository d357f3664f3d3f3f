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
  // Anything but Play. It tolerates a slow link, and disconnects when unused.
  kCalls,
  // Notices a dead connection within the default bank.
  kPlay,
};

// The channel connects when it is first used.
std::shared_ptr<grpc::Channel> OpenChannel(const Endpoint& endpoint,
                                           Traffic traffic = Traffic::kCalls);

// The name of the variable whose proxy carries calls to `server`, such as
// "http_proxy"; empty if they go directly. The value may hold a password, so
// messages give only the name.
std::string ProxyVariableFor(const Address& server);

// Adds `token` to the call, unless it is empty.
void Authorise(const std::string& token, grpc::ClientContext& context);

// Converts `status`, and makes its message safe to print on a terminal.
absl::Status FromGrpc(const grpc::Status& status);

}  // namespace botarena
