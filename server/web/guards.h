// Keeps other sites' pages from acting through a visitor's browser.
#pragma once

#include <string>

#include "server/config/config.h"
#include "server/web/http.h"

namespace botarena::server {

// The IP address of whoever made the request. Whatever the HTTP port shares out
// or limits by address takes it from here.
std::string CallerAddress(const HttpRequest& request);

// The host that the request was addressed to, without its port. Empty if it
// names none, or none that is well formed.
std::string HostOf(const HttpRequest& request);

// Refuses a request that another site's page made to change something and, on
// a port bound to loopback, one that names another host: a site can point its
// own name at 127.0.0.1, and its pages then count as this server's.
absl::Status CheckOrigin(const Config& config, const HttpRequest& request);

// An arena whose bots must be on this host takes accounts only from this host,
// even if its site is open to all.
absl::Status CheckMayRegister(const Config& config, const HttpRequest& request);

}  // namespace botarena::server
