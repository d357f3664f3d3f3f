#include "server/web/web_server.h"

#include <utility>
#include <vector>

#include "sdk/base/status.h"
#include "server/web/routes.h"

namespace botarena::server {
namespace {

class Site final : public WebServer {
 public:
  Site(std::unique_ptr<HttpServer> http, const Config& config, Store& store,
       Scorekeeper& scorekeeper, Broadcast& broadcast, Api& api,
       Administration& administration, Engine& engine, const Address& bots)
      : http_(std::move(http)),
        address_{config.http->host, http_->port()},
        queue_(engine.queue()),
        replays_(broadcast, api),
        feeds_(config, broadcast, api),
        visitors_(config, scorekeeper, broadcast, engine, "visitor"),
        code_abbey_(config, scorekeeper, broadcast, engine, "codeabbey"),
        router_(config,
                Routes(config, store, broadcast, api, administration, bots),
                NotFoundPage()) {
    http_->Serve([this](HttpRequest request, auto exchange) {
      router_.Serve(std::move(request), std::move(exchange));
    });
  }

  ~Site() override {
    http_->Stop();
    replays_.Stop();
  }

  Address address() const override { return address_; }

 private:
  std::vector<Route> Routes(const Config& config, Store& store,
                            Broadcast& broadcast, Api& api,
                            Administration& administration,
                            const Address& bots) {
    std::vector<Route> routes = {CodeAbbeyRoute(config, store, code_abbey_)};
    for (const std::vector<Route>& more :
         {ApiRoutes(api), AdminRoutes(api, administration),
          UiRoutes(config, bots, replays_, feeds_, visitors_),
          RoundRoutes(config, store, api), GameRoutes(config, store),
          PageRoutes(), MonitoringRoutes(config, store, broadcast, api, [this] {
            return Count();
          })}) {
      routes.insert(routes.end(), more.begin(), more.end());
    }
    for (Route& route : routes) {
      if (!config.is_private || route.is_open) continue;
      route.check_access = [&api, next = route.check_access](const Call& call) {
        ARENA_RETURN_IF_ERROR(api.CheckMayRead(call.caller));
        return next ? next(call) : absl::OkStatus();
      };
    }
    return routes;
  }

  SiteCounts Count() const {
    return {.http = http_->counts(),
            .spectators = feeds_.spectators(),
            .practice_matches = visitors_.matches() + code_abbey_.matches(),
            .jobs_waiting = queue_.backlog()->CountJobs()};
  }

  const std::unique_ptr<HttpServer> http_;
  const Address address_;
  const WorkQueue& queue_;
  Replays replays_;
  LiveFeeds feeds_;
  // Separate, so that visitors cannot crowd out those who have a token.
  PracticeMatches visitors_;
  PracticeMatches code_abbey_;
  Router router_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<WebServer>> WebServer::Start(
    const Config& config, Store& store, Scorekeeper& scorekeeper,
    Broadcast& broadcast, Api& api, Administration& administration,
    Engine& engine, const Address& bots) {
  ARENA_ASSIGN_OR_RETURN(std::unique_ptr<HttpServer> http,
                         HttpServer::Listen(config.http.value(), config.tls));
  return std::make_unique<Site>(std::move(http), config, store, scorekeeper,
                                broadcast, api, administration, engine, bots);
}

}  // namespace botarena::server
