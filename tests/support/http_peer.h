// A client of a test's own HTTP port, which sends exactly what it is given.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace botarena::test {

struct HttpReply {
  int status = 0;
  // By their names in lower case.
  std::map<std::string, std::string> headers;
  std::string body;
};

// `line` is such as "GET /healthz", and each header "Name: value". Unless one
// of them names a host, that is localhost.
std::string RequestText(const std::string& line,
                        const std::vector<std::string>& headers = {},
                        const std::string& body = "");

// A connection to 127.0.0.1. A read throws after two minutes of silence.
class HttpPeer {
 public:
  // One that `stalls` has the kernel keep as little as it can of what is
  // unread. It calls from 127.0.0.`host`.
  explicit HttpPeer(int port, bool stalls = false, int host = 1);
  ~HttpPeer();
  HttpPeer(const HttpPeer&) = delete;
  HttpPeer& operator=(const HttpPeer&) = delete;

  // False if the server has closed the connection.
  bool Send(const std::string& bytes) const;

  // Both throw if the connection ends first.
  HttpReply ReadHead();
  HttpReply ReadReply();
  // The data of the next server-sent event; empty if the stream ends first.
  std::optional<std::string> ReadEvent();
  std::string ReadToEnd();

  // For one who polls many: waits for some bytes, and gives false at the end.
  bool Receive();
  // The next event among the bytes received so far.
  std::optional<std::string> TakeEvent();
  int socket() const { return socket_; }

 private:
  void ReceiveMore();
  std::string Take(size_t bytes);

  const int socket_;
  std::string unread_;
};

// One request, on a connection of its own.
HttpReply Fetch(int port, const std::string& line,
                const std::vector<std::string>& headers = {},
                const std::string& body = "");

}  // namespace botarena::test
