// The HTTP port.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/config/config.h"

namespace botarena::server {

struct HttpResponse {
  int status = 200;
  // Plain text.
  std::string body;
};

// Answers GET and HEAD, on a thread of its own, and over TLS if it is given a
// certificate. Slow and oversized requests are dropped.
class HttpServer {
 public:
  // Given the path without its query. It must not take long.
  using Handler = std::function<HttpResponse(const std::string& path)>;

  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(
      const Address& address, const std::optional<Tls>& tls, Handler handler);
  virtual ~HttpServer() = default;

  virtual int port() const = 0;
};

}  // namespace botarena::server
