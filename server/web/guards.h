// Keeps other sites' pages from acting through a visitor's browser.
#pragma once

#include <string>

#include "server/config/config.h"
#include "server/support/caller.h"
#include "server/web/http.h"

namespace botarena::server {

// The IP address of whoever made the request. Whatever the HTTP port shares out
// or limits by address takes it from here.
std::string CallerAddress(const Config& config, const HttpRequest& request);

// In a private arena the token may also be in a cookie, since a browser sends
// no header of ours with a stream of events or a download.
Caller CallerOf(const Config& config, const HttpRequest& request);

// The host that the request was addressed to, without its port. Empty if it
// names none, or none that is well formed.
std::string HostOf(const HttpRequest& request);

// Refuses a request that another site's page made to change something and, on
// a port bound to loopback, one that names neither that nor the public site: a
// site can point its own name at 127.0.0.1, and its pages then count as this
// server's.
absl::Status CheckOrigin(const Config& config, const HttpRequest& request);

}  // namespace botarena::server
