// Takes the cores of workers on other hosts.
#pragma once

#include <grpcpp/impl/service_type.h>

#include <memory>
#include <string>

#include "server/lobby/engine.h"

namespace botarena::server {

// Each holds one of gRPC's threads.
inline constexpr int kMostRemoteCores = 1024;

std::unique_ptr<grpc::Service> MakeWorkersService(Services& services,
                                                  Engine& engine,
                                                  const std::string& token);

}  // namespace botarena::server
