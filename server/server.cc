#include "server/server.h"

#include <utility>

#include "absl/strings/str_join.h"
#include "sdk/cpp/internal/logins.h"
#include "sdk/games/support/status.h"
#include "sdk/match/files.h"
#include "sdk/match/version.h"
#include "server/store/claim.h"
#include "server/store/migrations.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

// From the environment `variable` or else the file, which is made if need be.
absl::StatusOr<std::string> FindToken(const char* owner, const char* variable,
                                      const std::filesystem::path& path) {
  if (const std::string given = Environment(variable); !given.empty()) {
    return Within(variable, CleanToken(given));
  }
  absl::StatusOr<std::string> token = ReadTokenFile(path);
  // A power cut could leave an earlier release's file empty.
  if (std::error_code error; !absl::IsNotFound(token.status()) &&
                             !std::filesystem::is_empty(path, error)) {
    return token;
  }
  token = NewToken();
  ARENA_RETURN_IF_ERROR(WriteFile(path, *token + "\n", Readers::kOwnerOnly));
  Log(Severity::kInfo, "wrote the ", owner, " token to ", path.string());
  return token;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(Config config,
                                                      EngineClock& clock) {
  std::unique_ptr<Server> server(new Server);
  ARENA_ASSIGN_OR_RETURN(server->database_claim_, ClaimDatabase(config.db));
  ARENA_ASSIGN_OR_RETURN(server->services_, Services::Open(std::move(config)));
  Services& services = *server->services_;
  ARENA_ASSIGN_OR_RETURN(const std::string admin_token,
                         FindToken("administrator's", "ARENA_ADMIN_TOKEN",
                                   services.config.admin_token_file));
  ARENA_ASSIGN_OR_RETURN(const std::string worker_token,
                         FindToken("workers'", "ARENA_WORKER_TOKEN",
                                   services.config.worker_token_file));
  ARENA_ASSIGN_OR_RETURN(std::string arena_id, ReadArenaId(*services.store));
  if (services.store->is_shared()) {
    server->peers_ = std::make_unique<Peers>(services, arena_id);
  }
  server->api_ =
      std::make_unique<Api>(services, std::move(arena_id), admin_token);
  server->engine_ = std::make_unique<Engine>(services, clock);
  if (services.config.workers > 0) {
    auto cores = OwnCores::Start(services, *server->engine_);
    LogIfFailed("this server will not build or run uploads", cores.status());
    if (cores.ok()) server->own_cores_ = *std::move(cores);
  }
  ARENA_ASSIGN_OR_RETURN(
      server->rpc_, RpcServer::Start(services, *server->api_, *server->engine_,
                                     worker_token));
  if (services.config.http) ARENA_RETURN_IF_ERROR(server->ServeHttp());

  const Config& running = services.config;
  const bool is_local = running.listen.IsLoopback() &&
                        (!running.http || running.http->IsLoopback());
  if (!running.tls && !is_local) {
    Log(Severity::kWarning,
        "without [tls], tokens cross the network in the clear");
  }
  Log(Severity::kInfo, "Bot Arena ", Version(), " with the database ",
      NameOfDatabase(running.db), ", registration ",
      running.open_registration ? "open" : "closed", ", and the ladders ",
      absl::StrJoin(
          running.ladders, ", ",
          [](std::string* out, const auto& ladder) { *out += ladder.name; }));
  Log(Severity::kInfo, "listening on ", running.tls ? "tls://" : "",
      server->address().ToString());
  return server;
}

Address Server::address() const {
  return {services_->config.listen.host, rpc_->port()};
}

absl::Status Server::ServeHttp() {
  ARENA_ASSIGN_OR_RETURN(
      web_, WebServer::Start(*services_, *api_, *engine_, address()));
  Log(Severity::kInfo, "serving ",
      services_->config.tls ? "https://" : "http://", http_address().ToString(),
      "/");
  return absl::OkStatus();
}

}  // namespace botarena::server
