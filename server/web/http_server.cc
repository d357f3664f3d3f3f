#include "server/web/http_server.h"

// Boost 1.74 uses <utility> without including it.
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/ssl.hpp>
#include <thread>

namespace botarena::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::use_awaitable;
using asio::ip::tcp;

// For a whole connection, which carries one request.
constexpr auto kPatience = std::chrono::seconds(10);
constexpr auto kPauseAfterFailedAccept = std::chrono::milliseconds(100);

// Boost reports a failed operation by throwing, which here ends the coroutine
// and with it the connection.
class BeastServer final : public HttpServer {
 public:
  BeastServer(const Address& address, const std::optional<Tls>& tls,
              Handler handler)
      : handler_(std::move(handler)),
        acceptor_(io_, *tcp::resolver(io_)
                            .resolve(address.host, std::to_string(address.port))
                            .begin()),
        port_(acceptor_.local_endpoint().port()) {
    if (tls) {
      tls_.emplace(asio::ssl::context::tls_server);
      tls_->use_certificate_chain(asio::buffer(tls->certificate));
      tls_->use_private_key(asio::buffer(tls->key), asio::ssl::context::pem);
    }
    asio::co_spawn(io_, Accept(), asio::detached);
    thread_ = std::jthread([this] { io_.run(); });
  }

  ~BeastServer() override { io_.stop(); }

  int port() const override { return port_; }

 private:
  asio::awaitable<void> Accept() {
    while (true) {
      beast::error_code error;
      tcp::socket socket = co_await acceptor_.async_accept(
          asio::redirect_error(use_awaitable, error));
      if (!error) {
        asio::co_spawn(io_, Serve(std::move(socket)), asio::detached);
        continue;
      }
      // Out of descriptors, most likely.
      asio::steady_timer pause(io_, kPauseAfterFailedAccept);
      co_await pause.async_wait(use_awaitable);
    }
  }

  asio::awaitable<void> Serve(tcp::socket socket) {
    beast::tcp_stream plain(std::move(socket));
    plain.expires_after(kPatience);
    if (!tls_) {
      co_await Answer(plain);
      co_return;
    }
    beast::ssl_stream<beast::tcp_stream&> secure(plain, *tls_);
    co_await secure.async_handshake(asio::ssl::stream_base::server,
                                    use_awaitable);
    co_await Answer(secure);
    co_await secure.async_shutdown(use_awaitable);
  }

  template <typename Socket>
  asio::awaitable<void> Answer(Socket& socket) {
    beast::flat_buffer buffer;
    http::request_parser<http::empty_body> parser;
    co_await http::async_read_header(socket, buffer, parser, use_awaitable);
    const http::verb method = parser.get().method();
    const std::string target(parser.get().target());
    HttpResponse answer = {405, "only GET and HEAD are served\n"};
    if (method == http::verb::get || method == http::verb::head) {
      answer = handler_(target.substr(0, target.find('?')));
    }
    http::response<http::string_body> response;
    response.result(answer.status);
    response.set(http::field::content_type, "text/plain; charset=utf-8");
    response.keep_alive(false);
    response.content_length(answer.body.size());
    if (method != http::verb::head) response.body() = std::move(answer.body);
    co_await http::async_write(socket, response, use_awaitable);
  }

  const Handler handler_;
  std::optional<asio::ssl::context> tls_;
  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  const int port_;
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(
    const Address& address, const std::optional<Tls>& tls, Handler handler) {
  try {
    return std::make_unique<BeastServer>(address, tls, std::move(handler));
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(absl::StrCat(
        "cannot serve HTTP on ", address.ToString(), ": ", error.what()));
  }
}

}  // namespace botarena::server
