// What a workshop holds for its slots.
#pragma once

#include <memory>

#include "server/worker/build_cache.h"
#include "server/worker/lag_meter.h"
#include "server/worker/sandbox.h"
#include "server/worker/slot.h"
#include "server/worker/work_folder.h"

namespace botarena::server {

struct Workshop::Parts {
  std::unique_ptr<WorkFolder> folder;
  Sandbox sandbox;
  BuildCache cache{*folder, size_t{1} << 30};
  LagMeter meter;
};

}  // namespace botarena::server
