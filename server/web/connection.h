// One peer of the HTTP port. Only http_server.cc includes this, so that Beast,
// which is slow to compile, is compiled once.
#pragma once

// Boost 1.74 uses <utility> without including it.
#include <utility>

#include <poll.h>

#include <algorithm>
#include <atomic>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/ssl.hpp>
#include <deque>
#include <limits>
#include <mutex>
#include <sstream>
#include <unordered_set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "server/web/http_server.h"

namespace botarena::server {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using beast::error_code;

class Connection;

// What a server's connections share. Used on its thread, apart from `counts`.
struct PortState {
  void Count(const std::function<void(HttpServer::Counts&)>& change) {
    const std::lock_guard lock(mutex);
    change(counts);
  }

  const HttpLimits limits;
  HttpServer::Handler handler;
  std::optional<asio::ssl::context> tls;
  asio::io_context io{1};
  std::unordered_set<std::shared_ptr<Connection>> connections;
  size_t held_bytes = 0;
  mutable std::mutex mutex;
  HttpServer::Counts counts;  // Guarded by mutex.
};

// Serves one request after another, or one stream of events. The overriding
// methods may be called on any thread, and the rest only on the server's.
class Connection final : public HttpExchange,
                         public EventStream,
                         public std::enable_shared_from_this<Connection> {
 public:
  Connection(PortState& port, tcp::socket socket)
      : port_(port), socket_(std::move(socket)) {}

  void Begin() {
    error_code ignored;
    socket_.set_option(tcp::no_delay(true), ignored);
    peer_ = Unmapped(socket_.remote_endpoint(ignored).address());
    if (!port_.tls) return ReadHead();
    ResetDeadline();
    tls_.emplace(socket_, *port_.tls)
        .async_handshake(asio::ssl::stream_base::server,
                         [self = shared_from_this()](error_code error) {
                           error ? self->Close() : self->ReadHead();
                         });
  }

  void Close() {
    if (gone_.exchange(true)) return;
    error_code ignored;
    socket_.close(ignored);
    hung_up_.request_stop();
    on_body_ = nullptr;  // It may own this connection.
    ReleaseBody();
    port_.Count([](auto& counts) { --counts.connections; });
    port_.connections.erase(shared_from_this());
  }

  // Closes the connection, and counts it as too slow.
  void Drop() {
    port_.Count([](auto& counts) { ++counts.dropped; });
    Close();
  }

  // kNever unless the server is waiting for the peer.
  Instant deadline() const { return deadline_; }

  bool IsOverdue(Instant now) const {
    const HttpLimits& limits = port_.limits;
    return now - (idle_ ? limits.idle - limits.patience : Duration(0)) >
           deadline_;
  }

  void ReadBody(size_t most_bytes,
                std::function<void(std::string)> then) override {
    Post([this, most_bytes, then = std::move(then)] {
      on_body_ = then;
      most_body_bytes_ = most_bytes;
      BeginBody();
    });
  }

  std::stop_token WatchForHangUp() override {
    std::stop_source source;
    Post([this, source] {
      hung_up_ = source;
      CheckForHangUp();
    });
    return source.get_token();
  }

  void Respond(HttpResponse response) override {
    Post([this, response = std::move(response)] { WriteResponse(response); });
  }

  void Send(SharedText event) override {
    queued_bytes_ += event->size();
    Post([this, event = std::move(event)] { Write(event); });
  }

  void End() override {
    Post([this] { AfterWriting(&Connection::ShutDown); });
  }

  size_t queued_bytes() const override { return queued_bytes_; }
  bool gone() const override { return gone_; }

 private:
  using Step = void (Connection::*)();
  using Completion = void (Connection::*)(error_code, size_t bytes);

  static constexpr size_t kLargestHead = 16 << 10;
  // The most that is read at once. Also the largest body that is not counted as
  // held.
  static constexpr size_t kBufferBytes = 64 << 10;
  static constexpr size_t kSmallReadBytes = 2 << 10;
  // A stream of events may stall for this many times the patience.
  static constexpr int kStreamPatience = 6;
  static constexpr auto kHangUpCheckInterval = std::chrono::milliseconds(50);

  // A port that is open for IPv6 sees 127.0.0.1 as ::ffff:127.0.0.1.
  static asio::ip::address Unmapped(const asio::ip::address& peer) {
    if (!peer.is_v6() || !peer.to_v6().is_v4_mapped()) return peer;
    return make_address_v4(asio::ip::v4_mapped, peer.to_v6());
  }

  static std::string FormatSize(size_t limit) {
    return limit < (1 << 20) ? absl::StrCat(limit >> 10, " KiB")
                             : absl::StrCat(limit >> 20, " MiB");
  }

  void Post(auto task) {
    asio::post(port_.io, [self = shared_from_this(), task = std::move(task)] {
      if (!self->gone_) task();
    });
  }

  // Begins `operation` on the socket or on its TLS, and then calls `next`.
  void StartIo(const auto& operation, Completion next) {
    auto then = [self = shared_from_this(), next](error_code error,
                                                  size_t bytes) {
      if (!self->gone_) (*self.*next)(error, bytes);
    };
    if (tls_) return operation(*tls_, std::move(then));
    operation(socket_, std::move(then));
  }

  void ReadSome(Completion next) {
    StartIo(
        [this](auto& stream, auto then) {
          stream.async_read_some(buffer_.prepare(kSmallReadBytes),
                                 std::move(then));
        },
        next);
  }

  void ResetDeadline() {
    deadline_ = SteadyNow() +
                port_.limits.patience * (streaming_ ? kStreamPatience : 1);
  }

  // Each byte extends the deadline a little, but never beyond `patience` from
  // now.
  void ExtendDeadline(size_t bytes) {
    if (streaming_) return ResetDeadline();
    const Duration earned = Duration(std::chrono::seconds(1)) *
                            static_cast<int64_t>(bytes) /
                            port_.limits.bytes_per_second;
    deadline_ = std::min(SteadyNow() + port_.limits.patience,
                         deadline_ == kNever ? kNever : deadline_ + earned);
  }

  // Counts a body that is now of this size. To make room it drops the peers
  // whose bodies have been longest on their way. False if that is not enough.
  bool ReserveBodyBytes(size_t bytes) {
    if (bytes <= kBufferBytes) return true;
    held_since_ = std::min(held_since_, SteadyNow());
    port_.held_bytes += bytes - std::exchange(held_bytes_, bytes);
    const auto since = [](const std::shared_ptr<Connection>& other) {
      return other->deadline_ == kNever ? kNever : other->held_since_;
    };
    while (port_.held_bytes > port_.limits.held_bytes) {
      const auto oldest =
          *std::ranges::min_element(port_.connections, {}, since);
      if (since(oldest) >= held_since_) {
        ReleaseBody();
        return false;
      }
      oldest->Drop();
    }
    return true;
  }

  void ReleaseBody() {
    port_.held_bytes -= std::exchange(held_bytes_, 0);
    held_since_ = kNever;
    std::string().swap(body_);
  }

  // Asio can wait only for bytes to read, and those may be a further request.
  void CheckForHangUp() {
    if (gone_ || !hung_up_.stop_possible()) return;
    pollfd socket = {.fd = socket_.native_handle(), .events = POLLRDHUP};
    if (poll(&socket, 1, 0) > 0) return Close();
    hang_up_timer_.expires_after(kHangUpCheckInterval);
    hang_up_timer_.async_wait([self = shared_from_this()](error_code error) {
      if (!error) self->CheckForHangUp();
    });
  }

  // The time for a head runs from its first byte.
  void AwaitRequest() {
    if (buffer_.size() > 0) return ReadHead();
    ReleaseBody();
    ResetDeadline();
    idle_ = true;
    ReadSome(&Connection::OnFirstBytes);
  }

  void OnFirstBytes(error_code error, size_t bytes) {
    if (error) return Close();
    idle_ = false;
    buffer_.commit(bytes);
    ReadHead();
  }

  void ReadHead() {
    ReleaseBody();
    ResetDeadline();
    head_only_ = false;
    parser_.emplace().header_limit(kLargestHead);
    // The handler sets the limit, once it has seen the head.
    parser_->body_limit(std::numeric_limits<uint64_t>::max());
    StartIo(
        [this](auto& stream, auto then) {
          http::async_read_header(stream, buffer_, *parser_, std::move(then));
        },
        &Connection::OnHead);
  }

  void OnHead(error_code error, size_t /*bytes*/) {
    if (error) return RespondToError(error);
    const auto& head = parser_->get();
    if (head.count(http::field::transfer_encoding) && !parser_->chunked()) {
      return RespondToError(http::error::bad_transfer_encoding);
    }
    head_only_ = head.method() == http::verb::head;
    HttpRequest request = {
        .method = head_only_ ? "GET" : std::string(head.method_string()),
        .peer = peer_.to_string()};
    for (const auto& field : head) {
      std::string& value =
          request
              .headers[absl::AsciiStrToLower(std::string(field.name_string()))];
      absl::StrAppend(&value, value.empty() ? "" : ", ",
                      std::string(field.value()));
    }
    if (!request.SetTarget(std::string(head.target()))) {
      return RespondToError(http::error::bad_target);
    }
    deadline_ = kNever;
    port_.handler(std::move(request), shared_from_this());
  }

  void BeginBody() {
    if (parser_->is_done()) return OnBody({}, 0);
    const uint64_t bytes = parser_->content_length().value_or(most_body_bytes_);
    if (bytes > most_body_bytes_)
      return RespondToError(http::error::body_limit);
    parser_->body_limit(most_body_bytes_);
    buffer_.reserve(std::min<uint64_t>(bytes, kBufferBytes));
    ResetDeadline();
    if (!beast::iequals(parser_->get()[http::field::expect], "100-continue")) {
      return ReadMoreBody();
    }
    Queue(Share("HTTP/1.1 100 Continue\r\n\r\n"));
    AfterWriting(&Connection::ReadMoreBody);
  }

  void ReadMoreBody() {
    StartIo(
        [this](auto& stream, auto then) {
          http::async_read_some(stream, buffer_, *parser_, std::move(then));
        },
        &Connection::OnBody);
  }

  void OnBody(error_code error, size_t /*bytes*/) {
    if (error) return RespondToError(error);
    // Taken from the parser, which would reserve all that was announced.
    const std::string piece = std::exchange(parser_->get().body(), {});
    if (!ReserveBodyBytes(body_.size() + piece.size()))
      return WriteResponse(BusyResponse());
    body_ += piece;
    // Only body bytes extend the deadline, or a peer could send chunk framing
    // for ever.
    ExtendDeadline(piece.size());
    if (!parser_->is_done()) return ReadMoreBody();
    deadline_ = kNever;
    std::exchange(on_body_, nullptr)(std::exchange(body_, {}));
  }

  void RespondToError(error_code error) {
    if (error.category() != error_code(http::error::bad_target).category() ||
        error == http::error::end_of_stream) {
      return Close();
    }
    refused_ = true;
    if (error == http::error::body_limit) {
      WriteResponse(
          ErrorResponse(413, absl::StrCat("the body may have up to ",
                                          FormatSize(most_body_bytes_))));
    } else if (error == http::error::header_limit) {
      WriteResponse(ErrorResponse(431, absl::StrCat("the head may have up to ",
                                                    FormatSize(kLargestHead))));
    } else {
      WriteResponse(
          ErrorResponse(400, "the request is malformed: " + error.message()));
    }
  }

  void WriteResponse(HttpResponse response) {
    hung_up_ = std::stop_source(std::nostopstate);
    on_body_ = nullptr;
    ReleaseBody();
    if (!ReserveBodyBytes(response.body->size())) response = BusyResponse();
    port_.Count([&](auto& counts) { ++counts.responses[response.status]; });
    const bool keep_alive = !refused_ && parser_->is_done() &&
                            parser_->keep_alive() && !response.on_stream;
    streaming_ = response.on_stream && !head_only_;
    parser_.reset();
    buffer_.shrink_to_fit();
    ResetDeadline();
    http::response_header<> head;
    head.result(response.status);
    head.set(http::field::connection, keep_alive ? "keep-alive" : "close");
    for (const auto& [name, value] : HeadersOf(response)) head.set(name, value);
    Queue(Share((std::ostringstream() << head).str()));
    if (!head_only_) Queue(response.body);
    if (!streaming_) {
      return AfterWriting(keep_alive ? &Connection::AwaitRequest
                                     : &Connection::ShutDown);
    }
    // Otherwise the kernel would buffer megabytes for each spectator who
    // stalls.
    error_code ignored;
    socket_.set_option(tcp::socket::send_buffer_size(kBufferBytes), ignored);
    Discard({}, 0);
    response.on_stream(shared_from_this());
  }

  void Queue(const SharedText& text) {
    queued_bytes_ += text->size();
    Write(text);
  }

  void Write(const SharedText& text) {
    if (text->empty()) return;
    queue_.push_back(text);
    if (queue_.size() == 1) OnWritten({}, 0);
  }

  void OnWritten(error_code error, size_t bytes) {
    if (error) return Close();
    ExtendDeadline(bytes);
    queued_bytes_ -= bytes;
    written_ += bytes;
    if (written_ == queue_.front()->size()) {
      queue_.pop_front();
      written_ = 0;
    }
    if (queue_.empty()) {
      if (streaming_) deadline_ = kNever;
      return AfterWriting(std::exchange(after_writing_, nullptr));
    }
    StartIo(
        [this](auto& stream, auto then) {
          stream.async_write_some(asio::buffer(*queue_.front()) + written_,
                                  std::move(then));
        },
        &Connection::OnWritten);
  }

  void AfterWriting(Step step) {
    if (!queue_.empty()) {
      after_writing_ = step;
    } else if (step != nullptr) {
      (this->*step)();
    }
  }

  // Lets the peer close first. Closing on unread input would reset the
  // connection, and could lose it the response.
  void ShutDown() {
    const bool discarding = std::exchange(streaming_, false);
    ReleaseBody();
    ResetDeadline();
    const auto stop_sending = [self = shared_from_this()](error_code error) {
      self->socket_.shutdown(tcp::socket::shutdown_send, error);
    };
    // Only a stream needs TLS to mark its end.
    if (tls_ && discarding) return tls_->async_shutdown(stop_sending);
    stop_sending({});
    if (!discarding) Discard({}, 0);
  }

  // Reads until the peer closes.
  void Discard(error_code error, size_t bytes) {
    // A peer that sends anything during a stream of events is closed.
    if (error || (streaming_ && bytes > 0)) return Close();
    buffer_.clear();
    ReadSome(&Connection::Discard);
  }

  PortState& port_;
  tcp::socket socket_;
  std::optional<beast::ssl_stream<tcp::socket&>> tls_;
  asio::ip::address peer_;
  std::atomic<bool> gone_ = false;
  Instant deadline_ = kNever;
  // Whether it is between requests.
  bool idle_ = false;
  // Has no state unless the handler is watching for it.
  std::stop_source hung_up_{std::nostopstate};
  asio::steady_timer hang_up_timer_{port_.io};
  size_t held_bytes_ = 0;
  Instant held_since_ = kNever;

  beast::flat_buffer buffer_{kBufferBytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  bool head_only_ = false;
  bool refused_ = false;
  std::function<void(std::string)> on_body_;
  size_t most_body_bytes_ = 0;
  std::string body_;

  bool streaming_ = false;
  std::deque<SharedText> queue_;
  // The bytes of queue_.front() that have been written.
  size_t written_ = 0;
  std::atomic<size_t> queued_bytes_ = 0;
  Step after_writing_ = nullptr;
};

}  // namespace botarena::server
