#include "server/web/web_server.h"

#include <utility>
#include <vector>

#include "sdk/games/support/status.h"
#include "server/web/api_routes.h"
#include "server/web/code_abbey.h"
#include "server/web/monitoring.h"
#include "server/web/pages.h"
#include "server/web/starter_downloads.h"
#include "server/web/ui_routes.h"

namespace botarena::server {
namespace {

class Site final : public WebServer {
 public:
  Site(std::unique_ptr<HttpServer> http, Services& services, Api& api,
       Engine& engine, const Address& bots)
      : http_(std::move(http)),
        address_{services.config.http->host, http_->port()},
        replays_(services, api),
        feeds_(services, api),
        visitors_(services, engine, "visitor"),
        mappers_(services, engine, "codeabbey"),
        router_(services.config, Routes(services, api, bots), LostPage()) {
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
  std::vector<Route> Routes(Services& services, Api& api, const Address& bots) {
    const Config& config = services.config;
    std::vector<Route> routes = {CodeAbbeyRoute(services, mappers_),
                                 StarterRoute()};
    for (const std::vector<Route>& more :
         {ApiRoutes(api), UiRoutes(config, bots, replays_, feeds_, visitors_),
          PageRoutes(),
          MonitoringRoutes(services, api, [this] { return Count(); })}) {
      routes.insert(routes.end(), more.begin(), more.end());
    }
    for (Route& route : routes) {
      if (!config.is_private || route.is_open) continue;
      route.screen = [&api, next = route.screen](const Call& call) {
        ARENA_RETURN_IF_ERROR(api.CheckMayRead(call.caller));
        return next ? next(call) : absl::OkStatus();
      };
    }
    return routes;
  }

  SiteCounts Count() const {
    return {.http = http_->counts(),
            .spectators = feeds_.spectators(),
            .practice_matches = visitors_.matches() + mappers_.matches()};
  }

  const std::unique_ptr<HttpServer> http_;
  const Address address_;
  Replays replays_;
  LiveFeeds feeds_;
  // Apart, so that visitors cannot crowd out those who have a token.
  PracticeDesk visitors_;
  PracticeDesk mappers_;
  Router router_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<WebServer>> WebServer::Start(
    Services& services, Api& api, Engine& engine, const Address& bots) {
  const Config& config = services.config;
  ARENA_ASSIGN_OR_RETURN(std::unique_ptr<HttpServer> http,
                         HttpServer::Listen(config.http.value(), config.tls));
  return std::make_unique<Site>(std::move(http), services, api, engine, bots);
}

}  // namespace botarena::server
