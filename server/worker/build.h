// Builds an upload in the sandbox.
#pragma once

#include <stop_token>

#include "botarena/work/work.pb.h"
#include "server/worker/build_cache.h"
#include "server/worker/lag_meter.h"
#include "server/worker/sandbox.h"

namespace botarena::server {

// The most that a build may leave in its folder.
inline constexpr FileLimits kBuildLimits = {.bytes = 128 << 20,
                                            .files = 20'000};

// The result has a fault only for what the upload has not caused, since it is
// then tried again without end. It means nothing if `stop` has interrupted it.
work::Report::Built BuildUpload(const work::Order::Build& order,
                                const Sandbox& sandbox, BuildCache& cache,
                                LagMeter& meter, const std::stop_token& stop);

}  // namespace botarena::server
