#include "server/support/ports.h"

#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>
#include <cerrno>

#include "absl/strings/str_cat.h"
#include "sdk/base/files.h"

namespace botarena::server {

absl::Status CheckPortIsFree(const Address& address, const char* flag) {
  const addrinfo hints = {.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  std::string cause;
  if (const int error =
          getaddrinfo(address.host.c_str(), absl::StrCat(address.port).c_str(),
                      &hints, &found))
    cause = gai_strerror(error);
  bool is_free = false;
  for (const addrinfo* it = found; it != nullptr; it = it->ai_next) {
    const int probe = socket(it->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const int on = 1;
    setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    is_free = bind(probe, it->ai_addr, it->ai_addrlen) == 0;
    const bool is_taken = !is_free && errno == EADDRINUSE;
    cause = is_taken ? "the port is in use, perhaps by another arena-server"
                     : DescribeErrno(errno);
    close(probe);
    if (is_free || is_taken) break;
  }
  if (found != nullptr) freeaddrinfo(found);
  if (is_free) return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat("cannot listen on ", address.ToString(), ": ", cause,
                   ". Give another address with ", flag));
}

}  // namespace botarena::server
