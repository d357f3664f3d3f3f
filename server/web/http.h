// Requests and responses, apart from any socket.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace botarena::server {

// Text that many connections may be sending at once.
using SharedText = std::shared_ptr<const std::string>;
SharedText Share(std::string text);

using Fields = std::map<std::string, std::string>;

struct HttpRequest {
  // Empty if there is none. `name` is in lower case.
  std::string Header(const std::string& name) const;
  bool AcceptsGzip() const;
  // Sets the path and the query from "/PATH?QUERY", which may follow
  // "http://HOST" or "https://HOST". HOST then replaces the header. False if
  // `target` is neither.
  bool SetTarget(absl::string_view target);

  // A HEAD arrives as a GET.
  std::string method;
  // Both as they were sent, with their percent signs.
  std::string path;
  std::string query;
  Fields headers;
  // The IP address at the other end of the connection. See CallerAddress.
  std::string peer;
};

// A response that stays open for events. Thread-safe, and no method waits.
class EventStream {
 public:
  virtual ~EventStream() = default;

  // Queues `event`, however much is queued.
  virtual void Send(SharedText event) = 0;
  // Closes the stream after what is queued.
  virtual void End() = 0;

  virtual size_t queued_bytes() const = 0;
  virtual bool gone() const = 0;
};

inline constexpr char kJsonType[] = "application/json";
inline constexpr char kTextType[] = "text/plain; charset=utf-8";
inline constexpr char kEventsType[] = "text/event-stream";

struct HttpResponse {
  int status = 200;
  std::string type = kJsonType;
  SharedText body = Share("");
  Fields headers;
  // If set, it is given the stream that follows the body. It must not wait.
  std::function<void(std::shared_ptr<EventStream>)> on_stream;
};

int HttpStatusOf(const absl::Status& status);

// `json` is from ToJsonText.
HttpResponse JsonResponse(std::string json);

// {"error": message}
HttpResponse ErrorResponse(int status, absl::string_view message);
HttpResponse ErrorResponse(const absl::Status& status);
HttpResponse BusyResponse();

// The headers of `response`, and those that every response has.
Fields HeadersOf(const HttpResponse& response);

// Compresses a body that is worth it, unless it is compressed already.
void Gzip(HttpResponse& response);

}  // namespace botarena::server
