#include "server/web/router.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/web/fields.h"
#include "server/web/guards.h"
#include "server/web/messages.h"

namespace botarena::server {
namespace {

// The most jobs that may wait in one pool. A whole audience asks for a replay
// as its match ends.
constexpr int kMostWaiting = 2048;
// Work of this cost takes some tens of milliseconds.
constexpr int64_t kLongWorkThreshold = 1000;

HttpResponse FailureResponse(const Call& call, const absl::Status& status) {
  if (HttpStatusOf(status) == 500) {
    LogIfFailed("answering " + call.request.path, status);
  }
  return ErrorResponse(status);
}

}  // namespace

absl::Status Call::Fill(google::protobuf::Message& message) const {
  ARENA_ASSIGN_OR_RETURN(Fields fields, ReadForm(request.query));
  for (const auto& [name, value] : names) {
    ARENA_RETURN_IF_ERROR(AddField(name, value, fields));
  }
  return SetFields(fields, message);
}

Router::Router(const Config& config, std::vector<Route> routes,
               HttpResponse not_found_page)
    : config_(config),
      routes_(std::move(routes)),
      not_found_page_(std::move(not_found_page)) {}

Router::~Router() {
  stopping_ = true;
  // One pool hands jobs to another, so none is destroyed until all have ended.
  for (CountedPool& pool : pools_) pool.threads.Finish();
}

void Router::Serve(HttpRequest request,
                   std::shared_ptr<HttpExchange> exchange) {
  const auto job = std::make_shared<Job>();
  job->call.caller = CallerOf(config_, request);
  job->call.address = CallerAddress(config_, request);
  job->call.request = std::move(request);
  job->exchange = std::move(exchange);
  if (std::optional<HttpResponse> refusal = FindRoute(*job)) {
    job->exchange->Respond(*std::move(refusal));
  } else if (job->route->check_access) {
    Enqueue(job, &Router::CheckAccess);
  } else {
    ReadBody(job);
  }
}

std::optional<HttpResponse> Router::FindRoute(Job& job) const {
  const HttpRequest& request = job.call.request;
  if (const absl::Status status = CheckOrigin(config_, request); !status.ok()) {
    return ErrorResponse(status);
  }
  const auto segments = SegmentsOf(request.path);
  if (!segments.ok()) return ErrorResponse(segments.status());
  std::vector<std::string> methods;
  for (const Route& route : routes_) {
    std::optional<Fields> names = NamesIn(route.path, *segments);
    if (!names) continue;
    if (route.method == request.method) {
      job.route = &route;
      job.call.names = *std::move(names);
      return std::nullopt;
    }
    methods.push_back(route.method);
  }
  if (methods.empty()) {
    if (absl::StartsWith(request.Header("accept"), "text/html")) {
      return not_found_page_;
    }
    return ErrorResponse(404, "there is nothing at " + Quoted(request.path));
  }
  HttpResponse response = ErrorResponse(
      405, "this address takes " + absl::StrJoin(methods, " and "));
  response.headers["Allow"] = absl::StrJoin(methods, ", ");
  return response;
}

void Router::Enqueue(const std::shared_ptr<Job>& job, Step step) {
  const RoutePool kind =
      job->cost > kLongWorkThreshold ? RoutePool::kLongWork : job->route->pool;
  CountedPool& pool = pools_[static_cast<int>(kind)];
  if (pool.waiting >= kMostWaiting) {
    job->exchange->Respond(BusyResponse());
    return;
  }
  ++pool.waiting;
  pool.threads.Run(
      [this, &pool, job, step] {
        --pool.waiting;
        if (!stopping_ && !job->call.abandoned.stop_requested())
          (this->*step)(job);
      },
      job->cost);
}

void Router::CheckAccess(const std::shared_ptr<Job>& job) {
  const absl::Status status = job->route->check_access(job->call);
  if (status.ok()) return ReadBody(job);
  job->exchange->Respond(FailureResponse(job->call, status));
}

void Router::ReadBody(const std::shared_ptr<Job>& job) {
  job->exchange->ReadBody(
      job->route->most_body_bytes, [this, job](std::string body) {
        job->call.body = std::move(body);
        if (!job->route->estimate_cost) return Enqueue(job, &Router::Answer);
        job->call.abandoned = job->exchange->WatchForHangUp();
        Enqueue(job, &Router::EstimateCost);
      });
}

void Router::EstimateCost(const std::shared_ptr<Job>& job) {
  job->cost = job->route->estimate_cost(job->call);
  if (job->cost <= kLongWorkThreshold) return Answer(job);
  Enqueue(job, &Router::Answer);
}

void Router::Answer(const std::shared_ptr<Job>& job) {
  absl::StatusOr<HttpResponse> response = job->route->answer(job->call);
  if (job->call.abandoned.stop_requested()) return;
  if (!response.ok()) response = FailureResponse(job->call, response.status());
  if (job->call.request.AcceptsGzip()) Gzip(*response);
  job->exchange->Respond(*std::move(response));
}

}  // namespace botarena::server
