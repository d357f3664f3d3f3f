// Finds out early that a server could not listen.
#pragma once

#include "absl/status/status.h"
#include "sdk/base/address.h"

namespace botarena::server {

// The error suggests another address for `flag`.
absl::Status CheckPortIsFree(const Address& address, const char* flag);

}  // namespace botarena::server
