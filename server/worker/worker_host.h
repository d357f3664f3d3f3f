// What the workers of one process share.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/worker/build_cache.h"
#include "server/worker/lag_meter.h"
#include "server/worker/sandbox.h"
#include "server/worker/work_folder.h"

namespace botarena::server {

struct WorkerHostOptions {
  // Folders of tools outside /usr, such as a Rust toolchain. Sandboxes read
  // them at the same paths, and find their `bin` first in PATH. One that is
  // missing is logged and left out.
  std::vector<std::string> toolchains;
  // The server's own files: its database, config and keys. If one lies under
  // a folder that sandboxes read, its own folder is hidden from them.
  std::vector<std::string> secrets;
};

// Thread-safe.
struct WorkerHost {
  // Tests the sandbox. An error says how to fix the host.
  static absl::StatusOr<std::unique_ptr<WorkerHost>> Open(
      const WorkerHostOptions& options = {});

  const std::unique_ptr<WorkFolder> folder;
  const Sandbox sandbox;
  BuildCache cache{*folder, size_t{1} << 30};
  LagMeter lag_meter;
};

}  // namespace botarena::server
