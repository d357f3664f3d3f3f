// Debian's nginx on loopback, in front of a test's server.
#pragma once

#include <memory>
#include <string>

#include "tests/support/reserved_port.h"
#include "tests/support/spawn.h"

namespace botarena::test {

// It goes with the object, or with the thread that started it.
class Nginx {
 public:
  // `listen_options` follow the address, as "http2" does. `directives` are the
  // rest of the one `server` block. Returns once it takes connections.
  Nginx(const std::string& listen_options, const std::string& directives);

  int port() const { return port_.number(); }
  std::string address() const { return "127.0.0.1:" + std::to_string(port()); }

 private:
  const TemporaryFolder folder_;
  const ReservedPort port_;
  std::unique_ptr<Spawned> process_;
};

}  // namespace botarena::test
