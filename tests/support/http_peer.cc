#include "tests/support/http_peer.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <span>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace botarena::test {

std::string RequestText(const std::string& line,
                        const std::vector<std::string>& headers,
                        const std::string& body) {
  std::string text = line + " HTTP/1.1\r\n";
  const auto is_host = [](const auto& it) { return it.starts_with("Host:"); };
  if (std::ranges::none_of(headers, is_host)) text += "Host: localhost\r\n";
  for (const std::string& header : headers) text += header + "\r\n";
  if (!body.empty()) {
    absl::StrAppend(&text, "Content-Length: ", body.size(), "\r\n");
  }
  return text + "\r\n" + body;
}

HttpPeer::HttpPeer(int port, bool stalls, int host)
    : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval patience = {.tv_sec = 120};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  const int bytes = 4096;
  if (stalls) setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &bytes, sizeof bytes);
  const sockaddr_in own = {.sin_family = AF_INET,
                           .sin_addr = {htonl(INADDR_LOOPBACK - 1 + host)}};
  if (host != 1 &&
      bind(socket_, reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0) {
    throw std::system_error(errno, std::generic_category(), "binding");
  }
  const sockaddr_in address = {.sin_family = AF_INET,
                               .sin_port = htons(port),
                               .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address),
              sizeof address) != 0) {
    throw std::system_error(errno, std::generic_category(), "connecting");
  }
}

HttpPeer::~HttpPeer() { close(socket_); }

bool HttpPeer::Send(const std::string& bytes) const {
  return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) ==
         std::ssize(bytes);
}

HttpReply HttpPeer::ReadHead() {
  while (unread_.find("\r\n\r\n") == std::string::npos) ReceiveMore();
  const std::vector<std::string> lines = absl::StrSplit(
      Take(unread_.find("\r\n\r\n") + 4), "\r\n", absl::SkipEmpty());
  HttpReply reply = {.status = std::stoi(lines[0].substr(lines[0].find(' ')))};
  for (const std::string& line : std::span(lines).subspan(1)) {
    const std::pair<std::string, std::string> sides =
        absl::StrSplit(line, absl::MaxSplits(": ", 1));
    reply.headers[absl::AsciiStrToLower(sides.first)] = sides.second;
  }
  return reply;
}

HttpReply HttpPeer::ReadReply() {
  HttpReply reply = ReadHead();
  const auto length = reply.headers.find("content-length");
  if (length == reply.headers.end()) return reply;
  const size_t bytes = std::stoul(length->second);
  while (unread_.size() < bytes) ReceiveMore();
  reply.body = Take(bytes);
  return reply;
}

std::optional<std::string> HttpPeer::ReadEvent() {
  do {
    if (std::optional<std::string> event = TakeEvent()) return event;
  } while (Receive());
  return std::nullopt;
}

std::string HttpPeer::ReadToEnd() {
  while (Receive()) {
  }
  return Take(unread_.size());
}

bool HttpPeer::Receive() {
  char buffer[64 << 10];
  ssize_t bytes = 0;
  do {
    bytes = recv(socket_, buffer, sizeof buffer, 0);
  } while (bytes < 0 && errno == EINTR);
  if (bytes < 0 && errno == EAGAIN) {
    throw std::runtime_error("the server neither answers nor hangs up");
  }
  if (bytes > 0) unread_.append(buffer, bytes);
  return bytes > 0;
}

std::optional<std::string> HttpPeer::TakeEvent() {
  constexpr std::string_view kData = "data: ";
  for (size_t end = 0; (end = unread_.find("\n\n")) != std::string::npos;) {
    const std::string event = Take(end + 2);
    if (event.starts_with(kData)) {
      return event.substr(kData.size(), end - kData.size());
    }
  }
  return std::nullopt;
}

void HttpPeer::ReceiveMore() {
  if (!Receive()) throw std::runtime_error("the server hung up: " + unread_);
}

std::string HttpPeer::Take(size_t bytes) {
  std::string taken = unread_.substr(0, bytes);
  unread_.erase(0, bytes);
  return taken;
}

HttpReply Fetch(int port, const std::string& line,
                const std::vector<std::string>& headers,
                const std::string& body) {
  HttpPeer peer(port);
  peer.Send(RequestText(line, headers, body));
  return peer.ReadReply();
}

}  // namespace botarena::test
