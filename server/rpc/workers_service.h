// The gRPC service to which workers on other hosts connect.
#pragma once

#include <grpcpp/impl/service_type.h>

#include <memory>
#include <string>

#include "server/engine/engine.h"

namespace botarena::server {

// Each remote worker holds one of gRPC's threads.
inline constexpr int kMostRemoteCores = 1024;

std::unique_ptr<grpc::Service> MakeWorkersService(const Config& config,
                                                  Store& store, Engine& engine,
                                                  const std::string& token);

}  // namespace botarena::server
