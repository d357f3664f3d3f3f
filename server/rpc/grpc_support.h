// What the files that speak gRPC share.
#pragma once

#include <grpcpp/server_context.h>

#include <string>

#include "absl/status/status.h"
#include "botarena/v1/service.grpc.pb.h"
#include "server/support/bearer.h"

namespace botarena::server {

// Play runs on a completion queue, and all other calls on gRPC's own threads.
using ArenaService = v1::Arena::WithRawMethod_Play<v1::Arena::Service>;

// The two share their codes.
inline grpc::Status ToGrpc(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message())};
}

// Empty if the call has none.
inline std::string BearerToken(const grpc::ServerContext& context) {
  const auto found = context.client_metadata().find("authorization");
  if (found == context.client_metadata().end()) return "";
  return TokenIn({found->second.data(), found->second.size()});
}

}  // namespace botarena::server
