#include "tests/e2e/relay.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <deque>
#include <stdexcept>
#include <string>

#include "sdk/base/random.h"

namespace botarena::test {
namespace {

sockaddr_in Loopback(int port) {
  return {.sin_family = AF_INET,
          .sin_port = htons(port),
          .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

bool IsReadable(int socket) {
  pollfd wanted = {.fd = socket, .events = POLLIN};
  return poll(&wanted, 1, /*timeout=*/1) > 0;
}

}  // namespace

Relay::Relay(int server_port, Duration delay, int bytes_per_second)
    : server_port_(server_port),
      delay_(delay),
      bytes_per_second_(bytes_per_second),
      listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address = Loopback(0);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_, generic, size) != 0 || listen(listener_, 16) != 0 ||
      getsockname(listener_, generic, &size) != 0) {
    throw std::runtime_error("the relay cannot listen");
  }
  port_ = ntohs(address.sin_port);
  acceptor_ =
      std::jthread([this](const std::stop_token& stop) { Accept(stop); });
}

Relay::~Relay() {
  acceptor_ = {};
  carriers_.clear();
  for (const int socket : sockets_) close(socket);
  close(listener_);
}

void Relay::Accept(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    if (!IsReadable(listener_)) continue;
    const int client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
    const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    sockets_.insert(sockets_.end(), {client, server});
    const sockaddr_in address = Loopback(server_port_);
    if (connect(server, reinterpret_cast<const sockaddr*>(&address),
                sizeof address) != 0)
      continue;
    for (const auto& [from, to] :
         {std::pair(client, server), std::pair(server, client)}) {
      const int on = 1;
      setsockopt(to, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
      carriers_.emplace_back(
          [this, from, to, epoch = epoch_.load()](const std::stop_token& done) {
            Carry(done, from, to, epoch);
          });
    }
  }
}

void Relay::Carry(const std::stop_token& stop, int from, int to,
                  int epoch) const {
  Random random(from);
  std::deque<std::pair<Instant, std::string>> held;
  bool is_open = true;
  Instant free_at;
  while (!stop.stop_requested() && epoch == epoch_ &&
         (is_open || !held.empty())) {
    if (IsReadable(is_open ? from : -1)) {
      std::array<char, 1 << 16> bytes;
      const ssize_t count = read(from, bytes.data(), bytes.size());
      is_open = count > 0;
      const Duration hold = delay_ * random.Between(50, 150) / 100;
      if (is_open)
        held.emplace_back(SteadyNow() + hold, std::string(bytes.data(), count));
    }
    for (;
         !held.empty() && held.front().first <= SteadyNow() && epoch == epoch_;
         held.pop_front()) {
      if (const int rate = bytes_per_second_; rate > 0) {
        if (SteadyNow() < free_at) break;
        free_at =
            SteadyNow() +
            Duration(std::chrono::seconds(held.front().second.size())) / rate;
      }
      send(to, held.front().second.data(), held.front().second.size(),
           MSG_NOSIGNAL);
    }
  }
  if (epoch == epoch_) shutdown(to, SHUT_WR);
}

}  // namespace botarena::test
