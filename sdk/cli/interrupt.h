// Ctrl-C as a stop token.
#pragma once

#include <stop_token>

namespace botarena {

// From the first call on, SIGINT, SIGTERM or SIGHUP fires the token. The same
// signal again ends the process.
std::stop_token Interruption();

}  // namespace botarena
