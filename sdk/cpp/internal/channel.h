// What every gRPC client of an arena needs.
#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "sdk/cpp/endpoint.h"

namespace botarena {

std::shared_ptr<grpc::Channel> OpenChannel(const Endpoint& endpoint);

// Does nothing if `token` is empty.
void Authorise(const std::string& token, grpc::ClientContext& context);

// Its message is safe to print on a terminal.
absl::Status FromGrpc(const grpc::Status& status);

}  // namespace botarena
