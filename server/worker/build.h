// Builds an upload in the sandbox.
#pragma once

#include <stop_token>

#include "botarena/work/work.pb.h"
#include "server/worker/worker_host.h"

namespace botarena::server {

// The most that a build may leave in its folder.
inline constexpr FileLimits kBuildLimits = {.bytes = 128 << 20,
                                            .files = 20'000};

// A build with a fault is retried without end, so only a failure of the host is
// a fault. The result is meaningless if `stop` has fired.
work::Report::Built BuildUpload(const work::Order::Build& order,
                                WorkerHost& host, const std::stop_token& stop);

}  // namespace botarena::server
