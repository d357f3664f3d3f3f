#include "server/web/router.h"

#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/web/fields.h"
#include "server/web/guards.h"
#include "server/web/json.h"

namespace botarena::server {
namespace {

// In one lane. A whole audience asks for a replay as its match ends.
constexpr int kMostWaiting = 2048;
// Work of this weight takes some tens of milliseconds.
constexpr int64_t kHeaviestShortWork = 1000;

HttpResponse Failure(const Call& call, const absl::Status& status) {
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
               HttpResponse lost_page)
    : config_(config),
      routes_(std::move(routes)),
      lost_page_(std::move(lost_page)) {}

Router::~Router() {
  stopping_ = true;
  // One lane hands jobs to another, so none is destroyed until all have ended.
  for (Crew& crew : crews_) crew.pool.Finish();
}

void Router::Serve(HttpRequest request,
                   std::shared_ptr<HttpExchange> exchange) {
  const auto job = std::make_shared<Job>();
  job->call.caller = CallerOf(config_, request);
  job->call.address = CallerAddress(config_, request);
  job->call.request = std::move(request);
  job->exchange = std::move(exchange);
  if (std::optional<HttpResponse> refusal = Assign(*job)) {
    job->exchange->Respond(*std::move(refusal));
  } else if (job->route->screen) {
    Enqueue(job, &Router::Screen);
  } else {
    ReadBody(job);
  }
}

std::optional<HttpResponse> Router::Assign(Job& job) const {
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
      return lost_page_;
    }
    return ErrorResponse(404, "there is nothing at " + Quoted(request.path));
  }
  HttpResponse response = ErrorResponse(
      405, "this address takes " + absl::StrJoin(methods, " and "));
  response.headers["Allow"] = absl::StrJoin(methods, ", ");
  return response;
}

void Router::Enqueue(const std::shared_ptr<Job>& job, Step step) {
  const Lane lane =
      job->weight > kHeaviestShortWork ? Lane::kLongWork : job->route->lane;
  Crew& crew = crews_[static_cast<int>(lane)];
  if (crew.waiting >= kMostWaiting) {
    job->exchange->Respond(BusyResponse());
    return;
  }
  ++crew.waiting;
  crew.pool.Run(
      [this, &crew, job, step] {
        --crew.waiting;
        if (!stopping_ && !job->call.abandoned.stop_requested())
          (this->*step)(job);
      },
      job->weight);
}

void Router::Screen(const std::shared_ptr<Job>& job) {
  const absl::Status status = job->route->screen(job->call);
  if (status.ok()) return ReadBody(job);
  job->exchange->Respond(Failure(job->call, status));
}

void Router::ReadBody(const std::shared_ptr<Job>& job) {
  job->exchange->ReadBody(
      job->route->most_body_bytes, [this, job](std::string body) {
        job->call.body = std::move(body);
        if (!job->route->weigh) return Enqueue(job, &Router::Answer);
        job->call.abandoned = job->exchange->WatchForHangUp();
        Enqueue(job, &Router::Weigh);
      });
}

void Router::Weigh(const std::shared_ptr<Job>& job) {
  job->weight = job->route->weigh(job->call);
  if (job->weight <= kHeaviestShortWork) return Answer(job);
  Enqueue(job, &Router::Answer);
}

void Router::Answer(const std::shared_ptr<Job>& job) {
  absl::StatusOr<HttpResponse> response = job->route->answer(job->call);
  if (job->call.abandoned.stop_requested()) return;
  if (!response.ok()) response = Failure(job->call, response.status());
  if (job->call.request.AcceptsGzip()) Gzip(*response);
  job->exchange->Respond(*std::move(response));
}

}  // namespace botarena::server
