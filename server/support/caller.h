// What a call came with to show who made it. An address shows nothing.
#pragma once

#include <string>

namespace botarena::server {

// Each is empty if the call had none.
struct Caller {
  // From `authorization: Bearer`.
  std::string token;
  // From `arena-key`. See Config::IsOwnerKey.
  std::string key;
};

}  // namespace botarena::server
