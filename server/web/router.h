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

#include "server/api/api.h"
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
  // Fires when the caller has left, if the route has `estimate_cost`.
  std::stop_token abandoned;

  // Sets the message's fields from the names and the query.
  absl::Status Fill(google::protobuf::Message& message) const;
};

// Each pool has threads of its own, so that one kind of work cannot hold up
// another.
enum class RoutePool {
  kQueries,
  kPlay,
  kReplays,
  kUploads,
  kLongWork,
  kOrganiser
};

struct Route {
  std::string method;
  // Such as "/ladders/{ladder}". A last "{name...}" takes all the rest.
  std::string path;
  std::function<absl::StatusOr<HttpResponse>(const Call&)> answer;
  RoutePool pool = RoutePool::kQueries;
  size_t most_body_bytes = 64 << 10;
  // May refuse a call before its body is read.
  std::function<absl::Status(const Call&)> check_access;
  // For work that may be long: how much a call needs, in frames to replay. Long
  // work moves to RoutePool::kLongWork, where the shortest goes first, and any
  // is dropped once its caller has left.
  std::function<int64_t(const Call&)> estimate_cost;
  // Whether anyone may call the route even in a private arena, because it
  // reveals nothing or checks the caller itself.
  bool is_open = false;
};

class Router {
 public:
  // A browser that goes to no route's address is shown `not_found_page`.
  Router(const Config& config, std::vector<Route> routes,
         HttpResponse not_found_page);
  // Requests that are still waiting get no answer.
  ~Router();

  // Does not wait.
  void Serve(HttpRequest request, std::shared_ptr<HttpExchange> exchange);

 private:
  struct CountedPool {
    std::atomic<int> waiting = 0;
    Pool threads;
  };
  struct Job {
    Call call;
    const Route* route = nullptr;
    std::shared_ptr<HttpExchange> exchange;
    // From the route's `estimate_cost`.
    int64_t cost = 0;
  };
  using Step = void (Router::*)(const std::shared_ptr<Job>&);

  // Sets the job's route, or else returns the response that refuses it.
  std::optional<HttpResponse> FindRoute(Job& job) const;
  void Enqueue(const std::shared_ptr<Job>& job, Step step);
  void CheckAccess(const std::shared_ptr<Job>& job);
  void ReadBody(const std::shared_ptr<Job>& job);
  void EstimateCost(const std::shared_ptr<Job>& job);
  void Answer(const std::shared_ptr<Job>& job);

  const Config& config_;
  const std::vector<Route> routes_;
  const HttpResponse not_found_page_;
  std::atomic<bool> stopping_ = false;
  // In the order of RoutePool.
  CountedPool pools_[6] = {{.threads = Pool(4)},
                           {.threads = Pool(4)},
                           {.threads = Pool(2, Pool::Priority::kBackground)},
                           {.threads = Pool(2)},
                           {.threads = Pool(2, Pool::Priority::kBackground)},
                           {.threads = Pool(3)}};
};

}  // namespace botarena::server
