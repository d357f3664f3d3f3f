// Which proxy gRPC takes from the environment.
#pragma once

#include <string>

#include "sdk/match/address.h"

namespace botarena {

// The name of the variable whose proxy carries calls to `server`, such as
// "http_proxy"; empty if they go directly. The value may hold a password, so
// messages give only the name.
std::string ProxyVariableFor(const Address& server);

}  // namespace botarena
