// Hands each request to the function that answers it, on a thread that may
// wait.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "server/rpc/api.h"
#include "server/support/pool.h"
#include "server/web/http_server.h"

namespace botarena::server {

struct Call {
  HttpRequest request;
  Caller caller;
  // From CallerAddress.
  std::string address;
  // What the {names} in the route's path stood for.
  Fields names;
  std::string body;
  // Fires when the caller has left, if the route has `weigh`.
  std::stop_token abandoned;

  // Sets the message's fields from the names and the query.
  absl::Status Fill(google::protobuf::Message& message) const;
};

// Each has threads of its own, so that one kind of work cannot hold up another.
enum class Lane { kQueries, kPlay, kReplays, kUploads, kLongWork };

struct Route {
  std::string method;
  // Such as "/ladders/{ladder}". A last "{name...}" takes all the rest.
  std::string path;
  std::function<absl::StatusOr<HttpResponse>(const Call&)> answer;
  Lane lane = Lane::kQueries;
  size_t most_body_bytes = 64 << 10;
  // May refuse a call before its body is read.
  std::function<absl::Status(const Call&)> screen;
  // For work that may be long: how much a call needs, in frames to replay. Long
  // work moves to Lane::kLongWork, where the shortest goes first, and any is
  // dropped once its caller has left.
  std::function<int64_t(const Call&)> weigh;
  // Even a private arena lets anyone call it, as it tells nothing or makes a
  // check of its own.
  bool is_open = false;
};

class Router {
 public:
  // A browser that goes to no route's address is shown `lost_page`.
  Router(const Config& config, std::vector<Route> routes,
         HttpResponse lost_page);
  // Requests that are still waiting get no answer.
  ~Router();

  // Does not wait.
  void Serve(HttpRequest request, std::shared_ptr<HttpExchange> exchange);

 private:
  struct Crew {
    std::atomic<int> waiting = 0;
    Pool pool;
  };
  struct Job {
    Call call;
    const Route* route = nullptr;
    std::shared_ptr<HttpExchange> exchange;
    // From the route's `weigh`.
    int64_t weight = 0;
  };
  using Step = void (Router::*)(const std::shared_ptr<Job>&);

  // Returns the response if no route takes the job.
  std::optional<HttpResponse> Assign(Job& job) const;
  void Enqueue(const std::shared_ptr<Job>& job, Step step);
  void Screen(const std::shared_ptr<Job>& job);
  void ReadBody(const std::shared_ptr<Job>& job);
  void Weigh(const std::shared_ptr<Job>& job);
  void Answer(const std::shared_ptr<Job>& job);

  const Config& config_;
  const std::vector<Route> routes_;
  const HttpResponse lost_page_;
  std::atomic<bool> stopping_ = false;
  // In the order of Lane.
  Crew crews_[5] = {{.pool = Pool(4)},
                    {.pool = Pool(4)},
                    {.pool = Pool(2, Pool::Priority::kBackground)},
                    {.pool = Pool(2)},
                    {.pool = Pool(2, Pool::Priority::kBackground)}};
};

}  // namespace botarena::server
