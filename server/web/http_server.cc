#include "server/web/http_server.h"

// Boost 1.74 uses <utility> without including it.
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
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
using asio::ip::tcp;

// For a whole connection, which carries one request.
constexpr auto kPatience = std::chrono::seconds(10);
constexpr auto kPauseAfterFailedAccept = std::chrono::milliseconds(100);

using SecureStream = beast::ssl_stream<beast::tcp_stream>;

// One connection. It lives as long as an operation on it is pending, so a
// failed one closes it.
template <typename Socket>
class Exchange : public std::enable_shared_from_this<Exchange<Socket>> {
 public:
  Exchange(Socket socket, const HttpServer::Handler& handler)
      : socket_(std::move(socket)), handler_(handler) {}

  void Begin() {
    beast::get_lowest_layer(socket_).expires_after(kPatience);
    if constexpr (std::is_same_v<Socket, SecureStream>) {
      socket_.async_handshake(asio::ssl::stream_base::server,
                              Then(&Exchange::Read));
    } else {
      Read();
    }
  }

 private:
  auto Then(void (Exchange::*next)()) {
    return [self = this->shared_from_this(), next](beast::error_code error,
                                                   auto... /*bytes*/) {
      if (!error) (*self.*next)();
    };
  }

  void Read() {
    http::async_read_header(socket_, buffer_, parser_, Then(&Exchange::Answer));
  }

  void Answer() {
    const http::verb method = parser_.get().method();
    const std::string target(parser_.get().target());
    HttpResponse answer = {405, "only GET and HEAD are served\n"};
    if (method == http::verb::get || method == http::verb::head) {
      answer = handler_(target.substr(0, target.find('?')));
    }
    response_.result(answer.status);
    response_.set(http::field::content_type, "text/plain; charset=utf-8");
    response_.keep_alive(false);
    response_.content_length(answer.body.size());
    if (method != http::verb::head) response_.body() = std::move(answer.body);
    http::async_write(socket_, response_, Then(&Exchange::Close));
  }

  void Close() {
    if constexpr (std::is_same_v<Socket, SecureStream>) {
      socket_.async_shutdown(
          [self = this->shared_from_this()](beast::error_code /*error*/) {});
    }
  }

  Socket socket_;
  const HttpServer::Handler& handler_;
  beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
  http::response<http::string_body> response_;
};

// Its constructor throws what Boost throws.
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
    Accept();
    thread_ = std::jthread([this] { io_.run(); });
  }

  ~BeastServer() override { io_.stop(); }

  int port() const override { return port_; }

 private:
  void Accept() {
    acceptor_.async_accept([this](beast::error_code error, tcp::socket socket) {
      if (error) {  // Out of descriptors, most likely.
        pause_.expires_after(kPauseAfterFailedAccept);
        pause_.async_wait([this](beast::error_code /*error*/) { Accept(); });
        return;
      }
      if (tls_) {
        Serve(SecureStream(std::move(socket), *tls_));
      } else {
        Serve(beast::tcp_stream(std::move(socket)));
      }
      Accept();
    });
  }

  template <typename Socket>
  void Serve(Socket socket) {
    std::make_shared<Exchange<Socket>>(std::move(socket), handler_)->Begin();
  }

  const Handler handler_;
  std::optional<asio::ssl::context> tls_;
  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  asio::steady_timer pause_{io_};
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
