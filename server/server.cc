#include "server/server.h"

#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_join.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/version.h"
#include "server/store/database.h"
#include "server/store/migrations.h"
#include "server/support/ports.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

// From the environment `variable` or else the file, which is made if need be.
absl::StatusOr<std::string> FindToken(const char* owner, const char* variable,
                                      const std::filesystem::path& path) {
  if (const std::string given = Environment(variable); !given.empty()) {
    return WithContext(variable, CleanToken(given));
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
  // First, so that a mistake leaves no new database.
  ARENA_RETURN_IF_ERROR(CheckPortIsFree(config.listen, "--listen"));
  if (config.http)
    ARENA_RETURN_IF_ERROR(CheckPortIsFree(*config.http, "--http"));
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
    server->peers_ = std::make_unique<Peers>(services.config, *services.store,
                                             services.broadcast, arena_id);
  }
  server->api_ = std::make_unique<Api>(
      services.config, *services.store, services.ratings, services.scorekeeper,
      services.broadcast, arena_id, admin_token);
  // GetInfo waits for this. It must come after a failure too, or the ports
  // could never close.
  const absl::Cleanup announce = [&api = *server->api_] { api.Announce(); };
  server->engine_ = std::make_unique<Engine>(services, clock);
  if (services.config.workers > 0) {
    auto workers =
        LocalWorkers::Start(services.config, *services.store, *server->engine_);
    LogIfFailed("this server will not build or run uploads", workers.status());
    if (workers.ok()) server->local_workers_ = *std::move(workers);
  }
  server->administration_ =
      std::make_unique<Administration>(services, *server->engine_);
  ARENA_ASSIGN_OR_RETURN(
      server->rpc_,
      RpcServer::Start(services.config, *services.store, services.broadcast,
                       *server->api_, *server->administration_,
                       *server->engine_, worker_token));
  server->key_file_.emplace(server->address(), arena_id);
  LogIfFailed("writing the key by which this server knows its own user",
              server->key_file_->Write(services.config.owner_key));
  if (services.config.http) ARENA_RETURN_IF_ERROR(server->ServeHttp());

  const Config& running = services.config;
  Log(Severity::kInfo, "Bot Arena ", Version(), " with the database ",
      NameOfDatabase(running.db), ", registration ",
      running.registration == Registration::kOpen     ? "open"
      : running.registration == Registration::kClosed ? "closed"
                                                      : "closed to other users",
      ", and the ladders ",
      absl::StrJoin(running.ladders->current(), ", ",
                    [](std::string* out, const Ladder* ladder) {
                      *out += ladder->name;
                    }));
  Log(Severity::kInfo, "listening on ", running.tls ? "tls://" : "",
      server->address().ToString());
  return server;
}

Server::~Server() {
  if (key_file_) key_file_->Remove();
}

Address Server::address() const {
  return {services_->config.listen.host, rpc_->port()};
}

void Server::Reload() {
  LogIfFailed("reloading", administration_->Reload({}).status());
}

absl::Status Server::ServeHttp() {
  ARENA_ASSIGN_OR_RETURN(
      web_, WebServer::Start(services_->config, *services_->store,
                             services_->scorekeeper, services_->broadcast,
                             *api_, *administration_, *engine_, address()));
  const Config& config = services_->config;
  const char* scheme = config.tls ? "https://" : "http://";
  Address address = http_address();
  Log(Severity::kInfo, "serving ", scheme, address.ToString(), "/");
  if (address.host == "0.0.0.0" || address.host == "::")
    address.host = "localhost";
  Log(Severity::kInfo, "to use the site as this server's own user, open ",
      scheme, address.ToString(), "/?key=", config.owner_key);
  return absl::OkStatus();
}

}  // namespace botarena::server
