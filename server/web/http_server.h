// The HTTP port: HTTP/1.1 on one thread, over TLS if it has a certificate.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "server/config/config.h"
#include "server/web/http.h"

namespace botarena::server {

// A request whose head has been read. Thread-safe, and no method waits.
class HttpExchange {
 public:
  virtual ~HttpExchange() = default;

  // Calls `then` on the server's thread, unless the body is too long or too
  // slow, which the server deals with itself.
  virtual void ReadBody(size_t most_bytes,
                        std::function<void(std::string)> then) = 0;
  // Fires soon after the peer has closed its side, unless it has been answered.
  virtual std::stop_token WatchForHangUp() = 0;
  // The last call. The body need not have been read.
  virtual void Respond(HttpResponse response) = 0;
};

struct HttpLimits {
  // With one more, the peer that has kept the server waiting longest is
  // dropped.
  int connections = 8192;
  // The time allowed for a request's head, and the most that a body may fall
  // behind its pace.
  Duration patience = std::chrono::seconds(10);
  // The time allowed between requests. Some clients never open another
  // connection, and a maze waits this long for its next move.
  Duration idle = std::chrono::hours(1);
  // The slowest pace of a body, either way.
  int bytes_per_second = 8 << 10;
  // The most that all large bodies in transit may hold. With more, the oldest
  // is dropped.
  size_t held_bytes = size_t{512} << 20;
};

class HttpServer {
 public:
  // Called on the server's thread, so it must not wait.
  using Handler =
      std::function<void(HttpRequest, std::shared_ptr<HttpExchange>)>;

  struct Counts {
    int connections = 0;
    // Connections that were closed for being slow.
    int64_t dropped = 0;
    // By status.
    std::map<int, int64_t> responses;
  };

  // Takes the port. Connections wait until Serve.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Listen(
      const Address& address, const std::optional<Tls>& tls,
      const HttpLimits& limits = {});
  // Every exchange and stream must have been let go of.
  virtual ~HttpServer() = default;

  virtual void Serve(Handler handler) = 0;
  // Once this returns nothing is called back, and nothing more is sent.
  virtual void Stop() = 0;

  virtual int port() const = 0;
  virtual Counts counts() const = 0;
};

}  // namespace botarena::server
