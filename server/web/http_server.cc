#include "server/web/http_server.h"

#include <algorithm>
#include <iterator>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/web/connection.h"

namespace botarena::server {
namespace {

constexpr int kChecksPerPatience = 10;
constexpr auto kPauseAfterFailedAccept = std::chrono::milliseconds(20);

// Its constructor throws what Boost throws.
class BeastServer final : public HttpServer {
 public:
  BeastServer(const Address& address, const std::optional<Tls>& tls,
              const HttpLimits& limits)
      : port_{.limits = limits},
        acceptor_(port_.io,
                  *tcp::resolver(port_.io)
                       .resolve(address.host, std::to_string(address.port))
                       .begin()),
        port_number_(acceptor_.local_endpoint().port()) {
    if (!tls) return;
    asio::ssl::context& context =
        port_.tls.emplace(asio::ssl::context::tls_server);
    context.set_options(asio::ssl::context::no_tlsv1 |
                        asio::ssl::context::no_tlsv1_1);
    context.use_certificate_chain(asio::buffer(tls->certificate));
    context.use_private_key(asio::buffer(tls->key), asio::ssl::context::pem);
  }

  ~BeastServer() override {
    Stop();
    for (const auto& connection : std::unordered_set(port_.connections)) {
      connection->Close();
    }
  }

  void Serve(Handler handler) override {
    port_.handler = std::move(handler);
    Accept();
    DropOverdue();
    thread_ = std::jthread([this] { port_.io.run(); });
  }

  void Stop() override {
    port_.io.stop();
    thread_ = {};
  }

  int port() const override { return port_number_; }

  Counts counts() const override {
    const std::lock_guard lock(port_.mutex);
    return port_.counts;
  }

 private:
  void Accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (error) {  // Out of descriptors, most likely.
        DropSlowest();
        accept_timer_.expires_after(kPauseAfterFailedAccept);
        accept_timer_.async_wait([this](error_code /*error*/) { Accept(); });
        return;
      }
      if (std::ssize(port_.connections) < port_.limits.connections ||
          DropSlowest()) {
        const auto connection =
            std::make_shared<Connection>(port_, std::move(socket));
        port_.connections.insert(connection);
        port_.Count([](Counts& counts) { ++counts.connections; });
        connection->Begin();
      }
      Accept();
    });
  }

  // False if no peer is keeping the server waiting.
  bool DropSlowest() {
    const auto slowest =
        std::ranges::min_element(port_.connections, {}, &Connection::deadline);
    if (slowest == port_.connections.end() ||
        (*slowest)->deadline() == kNever) {
      return false;
    }
    (*slowest)->Drop();
    return true;
  }

  void DropOverdue() {
    const Instant now = SteadyNow();
    for (auto next = port_.connections.begin();
         next != port_.connections.end();) {
      const std::shared_ptr<Connection>& connection = *next++;
      if (connection->IsOverdue(now)) connection->Drop();
    }
    overdue_timer_.expires_after(port_.limits.patience / kChecksPerPatience);
    overdue_timer_.async_wait([this](error_code /*error*/) { DropOverdue(); });
  }

  PortState port_;
  tcp::acceptor acceptor_;
  const int port_number_;
  asio::steady_timer accept_timer_{port_.io};
  asio::steady_timer overdue_timer_{port_.io};
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Listen(
    const Address& address, const std::optional<Tls>& tls,
    const HttpLimits& limits) {
  try {
    return std::make_unique<BeastServer>(address, tls, limits);
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(absl::StrCat(
        "cannot serve HTTP on ", address.ToString(), ": ", error.what()));
  }
}

}  // namespace botarena::server
