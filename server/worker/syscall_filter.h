// The system calls that a sandboxed program may make.
#pragma once

#include "absl/status/statusor.h"
#include "sdk/process/descriptor.h"

namespace botarena::server {

// Who is notified of the calls that the filter holds.
enum class Listener { kWarden, kNone };

// A file in memory that holds the filter, as the kernel takes it.
absl::StatusOr<child::Descriptor> CompileSyscallFilter(Listener listener);

}  // namespace botarena::server
