#include "server/rpc/rpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <utility>

#include "botarena/v1/admin_service.grpc.pb.h"
#include "grpc/health/v1/health_service.grpc.pb.h"
#include "sdk/games/support/status.h"
#include "server/admin/administration.h"
#include "server/rpc/play_loop.h"
#include "server/rpc/watch.h"
#include "server/rpc/workers.h"

namespace botarena::server {
namespace {

constexpr int kLargestRequestBytes = 4 << 20;
// For unary calls, beyond those that spectators and workers hold.
constexpr int kQueryThreads = 256;
constexpr auto kShutdownGrace = std::chrono::milliseconds(500);

template <typename Response>
grpc::Status Deliver(absl::StatusOr<Response> reply, Response* response) {
  if (absl::IsDataLoss(reply.status()) || absl::IsInternal(reply.status())) {
    LogIfFailed("answering a call", reply.status());
  }
  if (!reply.ok()) return ToGrpc(reply.status());
  *response = *std::move(reply);
  return grpc::Status::OK;
}

// Hands a unary call to the Api's method of the same name.
#define ARENA_UNARY(Method, Request, Response)                                \
  grpc::Status Method(grpc::ServerContext* context,                           \
                      const v1::Request* request, v1::Response* response)     \
      override {                                                              \
    return Deliver(api_.Method({BearerToken(*context)}, *request), response); \
  }

class Arena final : public ArenaService {
 public:
  Arena(Services& services, Api& api) : api_(api), desk_(services, api) {}

  ARENA_UNARY(SubmitMoves, SubmitMovesRequest, SubmitMovesResponse)
  ARENA_UNARY(GetInfo, GetInfoRequest, Info)
  ARENA_UNARY(Register, RegisterRequest, Token)
  ARENA_UNARY(GetAccount, GetAccountRequest, Account)
  ARENA_UNARY(ListLadders, ListLaddersRequest, LadderList)
  ARENA_UNARY(GetLevel, GetLevelRequest, Setup)
  ARENA_UNARY(GetLeaderboard, GetLeaderboardRequest, Leaderboard)
  ARENA_UNARY(GetBotReport, GetBotReportRequest, BotReport)
  ARENA_UNARY(ListMatches, ListMatchesRequest, MatchList)
  ARENA_UNARY(GetMatch, MatchRequest, Match)
  ARENA_UNARY(GetRecord, MatchRequest, MatchRecord)
  ARENA_UNARY(GetLogs, MatchRequest, Logs)
  ARENA_UNARY(GetSubmission, GetSubmissionRequest, Submission)
  ARENA_UNARY(ListSubmissions, ListSubmissionsRequest, SubmissionList)
  ARENA_UNARY(RestoreSubmission, GetSubmissionRequest, Submission)
  ARENA_UNARY(PickBot, PickBotRequest, PickBotResponse)

  grpc::Status Upload(grpc::ServerContext* context,
                      grpc::ServerReader<v1::UploadRequest>* reader,
                      v1::Submission* response) override {
    const auto next = [=](v1::UploadRequest& piece) -> absl::StatusOr<bool> {
      if (reader->Read(&piece)) return true;
      if (!context->IsCancelled()) return false;
      return absl::CancelledError("the upload was broken off");
    };
    return Deliver(api_.UploadInPieces({BearerToken(*context)}, next),
                   response);
  }

  grpc::Status Watch(grpc::ServerContext* context,
                     const v1::WatchRequest* request,
                     grpc::ServerWriter<v1::WatchResponse>* writer) override {
    return ToGrpc(desk_.Watch(
        {BearerToken(*context)}, *request,
        {.send = [writer](const auto& news) { return writer->Write(news); },
         .is_gone = [context] { return context->IsCancelled(); }}));
  }

 private:
  Api& api_;
  WatchDesk desk_;
};

// Hands a unary call to the Administration's method of the same name.
#define ADMIN_UNARY(Method, Request, Response)                            \
  grpc::Status Method(grpc::ServerContext* context,                       \
                      const v1::Request* request, v1::Response* response) \
      override {                                                          \
    return IfAllowed(*context, [&] {                                      \
      return Deliver(administration_.Method(*request), response);         \
    });                                                                   \
  }

class Admin final : public v1::Admin::Service {
 public:
  Admin(Services& services, Api& api, Engine& engine)
      : api_(api), administration_(services, engine) {}

  ADMIN_UNARY(AddAccounts, AddAccountsRequest, AddAccountsResponse)
  ADMIN_UNARY(ListAccounts, ListAccountsRequest, AccountList)
  ADMIN_UNARY(IssueToken, IssueTokenRequest, Token)
  ADMIN_UNARY(RevokeTokens, RevokeTokensRequest, RevokeTokensResponse)
  ADMIN_UNARY(Withdraw, WithdrawRequest, WithdrawResponse)
  ADMIN_UNARY(CloseLadder, CloseLadderRequest, CloseLadderResponse)

  grpc::Status BackUp(grpc::ServerContext* context,
                      const v1::BackUpRequest* /*request*/,
                      grpc::ServerWriter<v1::BackUpResponse>* writer) override {
    return IfAllowed(*context, [&] {
      return ToGrpc(administration_.BackUp(
          [writer](const auto& piece) { return writer->Write(piece); }));
    });
  }

  grpc::Status Prune(grpc::ServerContext* context,
                     const v1::PruneRequest* request,
                     v1::PruneResponse* response) override {
    const auto is_gone = [context] { return context->IsCancelled(); };
    return IfAllowed(*context, [&] {
      return Deliver(administration_.Prune(*request, is_gone), response);
    });
  }

 private:
  grpc::Status IfAllowed(const grpc::ServerContext& context,
                         const std::function<grpc::Status()>& call) const {
    const absl::Status status = api_.CheckAdministrator({BearerToken(context)});
    return status.ok() ? call() : ToGrpc(status);
  }

  Api& api_;
  Administration administration_;
};

class Health final : public grpc::health::v1::Health::Service {
 public:
  using Response = grpc::health::v1::HealthCheckResponse;

  grpc::Status Check(grpc::ServerContext* /*context*/,
                     const grpc::health::v1::HealthCheckRequest* request,
                     Response* response) override {
    const std::string& name = request->service();
    if (!name.empty() && name != v1::Arena::service_full_name() &&
        name != v1::Admin::service_full_name()) {
      return {grpc::StatusCode::NOT_FOUND, "there is no such service"};
    }
    response->set_status(stopping_ ? Response::NOT_SERVING : Response::SERVING);
    return grpc::Status::OK;
  }

  void Stop() { stopping_ = true; }

 private:
  std::atomic<bool> stopping_ = false;
};

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const Config& config) {
  if (!config.tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back(
      {config.tls->key, config.tls->certificate});
  return grpc::SslServerCredentials(options);
}

void Configure(const Config& config, grpc::ServerBuilder& builder) {
  // Otherwise a second server would share the port without a word.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Find dead peers, and let clients ping as often as the SDKs do.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 500);
  builder.SetMaxReceiveMessageSize(kLargestRequestBytes);
  grpc::ResourceQuota quota;
  quota.SetMaxThreads(config.limits.spectators + kMostRemoteCores +
                      kQueryThreads);
  builder.SetResourceQuota(quota);
}

class GrpcServer final : public RpcServer {
 public:
  GrpcServer(Services& services, Api& api, Engine& engine,
             const std::string& worker_token)
      : arena_(services, api),
        admin_(services, api, engine),
        workers_(MakeWorkersService(services, engine, worker_token)) {}

  ~GrpcServer() override {
    if (server_ == nullptr) return;
    health_.Stop();
    loop_->StopEngine();
    server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
  }

  absl::Status Start(const Config& config, Engine& engine) {
    static std::once_flag plugins;
    std::call_once(plugins,
                   grpc::reflection::InitProtoReflectionServerBuilderPlugin);
    grpc::ServerBuilder builder;
    Configure(config, builder);
    builder.AddListeningPort(config.listen.ToString(), CredentialsFor(config),
                             &port_);
    builder.RegisterService(&arena_).RegisterService(&admin_).RegisterService(
        &health_);
    builder.RegisterService(workers_.get());
    queue_ = builder.AddCompletionQueue();
    server_ = builder.BuildAndStart();
    if (server_ == nullptr) {
      return absl::UnavailableError(absl::StrCat(
          "cannot listen on ", config.listen.ToString(),
          ": the port is in use, or the address is not this host's",
          config.tls ? ", or the TLS certificate and key are not a pair in PEM"
                     : ""));
    }

    loop_ = std::make_unique<PlayLoop>(*server_, arena_, *queue_, engine);
    return absl::OkStatus();
  }

  int port() const override { return port_; }

 private:
  Arena arena_;
  Admin admin_;
  std::unique_ptr<grpc::Service> workers_;
  Health health_;
  int port_ = 0;
  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<PlayLoop> loop_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<RpcServer>> RpcServer::Start(
    Services& services, Api& api, Engine& engine,
    const std::string& worker_token) {
  auto server =
      std::make_unique<GrpcServer>(services, api, engine, worker_token);
  ARENA_RETURN_IF_ERROR(server->Start(services.config, engine));
  return server;
}

}  // namespace botarena::server
