// The system calls that a sandboxed program may make.
#pragma once

#include "absl/status/statusor.h"
#include "sdk/match/child/descriptor.h"

namespace botarena::server {

// A file in memory that holds the filter, as the kernel takes it.
absl::StatusOr<child::Descriptor> CompileSyscallFilter();

}  // namespace botarena::server
