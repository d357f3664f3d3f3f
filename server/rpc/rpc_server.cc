#include "server/rpc/rpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <functional>
#include <mutex>
#include <utility>

#include "botarena/v1/admin_service.grpc.pb.h"
#include "sdk/base/status.h"
#include "sdk/process/archive/archive.h"
#include "server/api/admin/administration.h"
#include "server/api/watch.h"
#include "server/rpc/health_service.h"
#include "server/rpc/play_loop.h"
#include "server/rpc/streaming_loop.h"
#include "server/rpc/workers_service.h"

namespace botarena::server {
namespace {

constexpr int kLargestRequestBytes = 4 << 20;
// Threads for unary calls, besides those that remote workers hold.
constexpr int kQueryThreads = 256;
constexpr auto kShutdownGrace = std::chrono::milliseconds(500);

template <typename Response>
grpc::Status SendReply(absl::StatusOr<Response> reply, Response* response) {
  if (absl::IsDataLoss(reply.status()) || absl::IsInternal(reply.status())) {
    LogIfFailed("answering a call", reply.status());
  }
  if (!reply.ok()) return ToGrpc(reply.status());
  *response = *std::move(reply);
  return grpc::Status::OK;
}

// As a NextPiece.
template <typename Piece>
absl::StatusOr<bool> ReadPiece(const grpc::ServerContext& context,
                               grpc::ServerReader<Piece>& reader,
                               Piece& piece) {
  if (reader.Read(&piece)) return true;
  if (!context.IsCancelled()) return false;
  return absl::CancelledError("the upload was broken off");
}

// Hands a unary call to the Api's method of the same name, if the caller passes
// `check`.
#define ARENA_UNARY_IF(check, Method, Request, Response)                  \
  grpc::Status Method(grpc::ServerContext* context,                       \
                      const v1::Request* request, v1::Response* response) \
      override {                                                          \
    const Caller caller = CallerOf(*context);                             \
    if (const absl::Status status = (check); !status.ok()) {              \
      return ToGrpc(status);                                              \
    }                                                                     \
    return SendReply(api_.Method(caller, *request), response);            \
  }
#define ARENA_UNARY(...) ARENA_UNARY_IF(api_.CheckMayRead(caller), __VA_ARGS__)

class Arena final : public ArenaService {
 public:
  Arena(const Config& config, Store& store, Broadcast& broadcast, Api& api)
      : api_(api),
        proxies_(config.proxies),
        watch_calls_(config, store, broadcast, api) {}

  ARENA_UNARY_IF(absl::OkStatus(), GetInfo, GetInfoRequest, Info)
  ARENA_UNARY_IF(absl::OkStatus(), Register, RegisterRequest, Token)
  ARENA_UNARY(SubmitMoves, SubmitMovesRequest, SubmitMovesResponse)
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
  ARENA_UNARY(StartChallenge, StartChallengeRequest, Challenge)
  ARENA_UNARY(GetChallenge, GetChallengeRequest, Challenge)
  ARENA_UNARY(ListChallenges, ListChallengesRequest, ChallengeList)
  ARENA_UNARY(GetTournament, GetTournamentRequest, Tournament)
  ARENA_UNARY(ListTournaments, ListTournamentsRequest, TournamentList)

  grpc::Status Upload(grpc::ServerContext* context,
                      grpc::ServerReader<v1::UploadRequest>* reader,
                      v1::Submission* response) override {
    const auto next = [=](v1::UploadRequest& piece) {
      return ReadPiece(*context, *reader, piece);
    };
    return SendReply(api_.UploadInPieces(CallerOf(*context), next), response);
  }

  std::unique_ptr<MessageSource> OpenWatch(const grpc::ServerContext& context,
                                           v1::WatchRequest request) {
    return watch_calls_.Open(CallerOf(context), ClaimantOf(context, proxies_),
                             std::move(request));
  }

 private:
  Api& api_;
  const Proxies& proxies_;
  WatchCalls watch_calls_;
};

// Hands a unary call to the Administration's method of the same name.
#define ADMIN_UNARY(Method, Request, Response)                            \
  grpc::Status Method(grpc::ServerContext* context,                       \
                      const v1::Request* request, v1::Response* response) \
      override {                                                          \
    return IfAllowed(*context, [&] {                                      \
      return SendReply(administration_.Method(*request), response);       \
    });                                                                   \
  }

class Admin final : public v1::Admin::Service {
 public:
  Admin(Api& api, Administration& administration)
      : api_(api), administration_(administration) {}

  ADMIN_UNARY(AddAccounts, AddAccountsRequest, AddAccountsResponse)
  ADMIN_UNARY(ListAccounts, ListAccountsRequest, AccountList)
  ADMIN_UNARY(IssueToken, IssueTokenRequest, Token)
  ADMIN_UNARY(RevokeTokens, RevokeTokensRequest, RevokeTokensResponse)
  ADMIN_UNARY(Withdraw, WithdrawRequest, WithdrawResponse)
  ADMIN_UNARY(CloseLadder, CloseLadderRequest, CloseLadderResponse)
  ADMIN_UNARY(RenameAccount, RenameAccountRequest, Report)
  ADMIN_UNARY(DeleteAccount, DeleteAccountRequest, Report)
  ADMIN_UNARY(ListUploads, ListUploadsRequest, UploadList)
  ADMIN_UNARY(GetUpload, GetSubmissionRequest, OwnedUpload)
  ADMIN_UNARY(GetLogs, MatchRequest, Logs)
  ADMIN_UNARY(ListEntries, ListEntriesRequest, EntryList)
  ADMIN_UNARY(Extend, ExtendRequest, Report)
  ADMIN_UNARY(StartTournament, StartTournamentRequest, Tournament)
  ADMIN_UNARY(GetTournament, GetTournamentRequest, Tournament)
  ADMIN_UNARY(Show, ShowRequest, Tournament)
  ADMIN_UNARY(Reload, ReloadRequest, Report)
  ADMIN_UNARY(GetOverview, GetOverviewRequest, Overview)

  grpc::Status GetSource(grpc::ServerContext* context,
                         const v1::GetSubmissionRequest* request,
                         grpc::ServerWriter<v1::SourcePiece>* writer) override {
    const auto send = [&] {
      constexpr size_t kPieceBytes = 1 << 20;
      ARENA_ASSIGN_OR_RETURN(const Files files, administration_.GetSource(
                                                    request->submission_id()));
      ARENA_ASSIGN_OR_RETURN(const std::string zip, ZipFiles(files));
      for (size_t at = 0; at < zip.size(); at += kPieceBytes) {
        v1::SourcePiece piece;
        piece.set_content(zip.substr(at, kPieceBytes));
        writer->Write(piece);
      }
      return absl::OkStatus();
    };
    return IfAllowed(*context, [&] { return ToGrpc(send()); });
  }

  grpc::Status UploadFor(grpc::ServerContext* context,
                         grpc::ServerReader<v1::UploadForRequest>* reader,
                         v1::Submission* response) override {
    const auto next = [=](v1::UploadRequest& piece) -> absl::StatusOr<bool> {
      v1::UploadForRequest request;
      ARENA_ASSIGN_OR_RETURN(const bool more,
                             ReadPiece(*context, *reader, request));
      piece.Swap(request.mutable_piece());
      return more;
    };
    return IfAllowed(*context, [&] {
      v1::UploadForRequest first;
      reader->Read(&first);
      return SendReply(administration_.UploadFor(std::move(first), next),
                       response);
    });
  }

  grpc::Status Correct(grpc::ServerContext* context,
                       const v1::CorrectRequest* request,
                       v1::Report* response) override {
    const auto is_gone = [context] { return context->IsCancelled(); };
    return IfAllowed(*context, [&] {
      return SendReply(administration_.Correct(*request, is_gone), response);
    });
  }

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
      return SendReply(administration_.Prune(*request, is_gone), response);
    });
  }

 private:
  grpc::Status IfAllowed(const grpc::ServerContext& context,
                         const std::function<grpc::Status()>& call) const {
    const absl::Status status = api_.CheckAdministrator(CallerOf(context));
    return status.ok() ? call() : ToGrpc(status);
  }

  Api& api_;
  Administration& administration_;
};

// Serves the service's raw Watch method with its OpenWatch.
template <typename Request, typename Service>
StreamingLoop::Method WatchMethod(Service& service) {
  const auto listen = [&service](auto* context, auto* request, auto* writer,
                                 auto* queue, void* tag) {
    service.RequestWatch(context, request, writer, queue, queue, tag);
  };
  const auto open = [&service](const grpc::ServerContext& context,
                               grpc::ByteBuffer& bytes) {
    Request request;
    return ParseBuffer(bytes, request)
               ? service.OpenWatch(context, std::move(request))
               : nullptr;
  };
  return {listen, open};
}

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const Config& config) {
  if (!config.tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back(
      {config.tls->key, config.tls->certificate});
  return grpc::SslServerCredentials(options);
}

void Configure(grpc::ServerBuilder& builder) {
  // Otherwise a second server would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // A ping waits behind all that is on its way, so one during a slow download
  // would end it. Such a client is heard from only once in a megabyte or so. A
  // host that has vanished is found sooner: gRPC also gives the timeout to TCP,
  // where it applies to frames and heartbeats.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // Let clients ping as often as the SDKs do.
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 500);
  builder.SetMaxReceiveMessageSize(kLargestRequestBytes);
  grpc::ResourceQuota quota;
  quota.SetMaxThreads(kMostRemoteCores + kQueryThreads);
  builder.SetResourceQuota(quota);
}

class GrpcServer final : public RpcServer {
 public:
  GrpcServer(const Config& config, Store& store, Broadcast& broadcast, Api& api,
             Administration& administration, Engine& engine,
             const std::string& worker_token)
      : arena_(config, store, broadcast, api),
        admin_(api, administration),
        workers_(MakeWorkersService(config, store, engine, worker_token)),
        health_(store, config.proxies) {}

  ~GrpcServer() override {
    if (server_ == nullptr) return;
    health_.Stop();
    play_loop_->StopEngine();
    server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
  }

  absl::Status Start(const Config& config, Engine& engine) {
    static std::once_flag plugins;
    std::call_once(plugins,
                   grpc::reflection::InitProtoReflectionServerBuilderPlugin);
    grpc::ServerBuilder builder;
    Configure(builder);
    builder.AddListeningPort(config.listen.ToString(), CredentialsFor(config),
                             &port_);
    builder.RegisterService(&arena_).RegisterService(&admin_).RegisterService(
        &health_);
    builder.RegisterService(workers_.get());
    play_queue_ = builder.AddCompletionQueue();
    streaming_queue_ =
        builder.AddCompletionQueue(/*is_frequently_polled=*/false);
    server_ = builder.BuildAndStart();
    if (server_ == nullptr) {
      return absl::UnavailableError(absl::StrCat(
          "cannot listen on ", config.listen.ToString(),
          ": the port is in use, or the address is not this host's",
          config.tls ? ", or the TLS certificate and key are not a pair in PEM"
                     : ""));
    }

    play_loop_ =
        std::make_unique<PlayLoop>(*server_, arena_, *play_queue_, engine);
    streaming_loop_ = std::make_unique<StreamingLoop>(
        *streaming_queue_,
        std::vector{
            WatchMethod<v1::WatchRequest>(arena_),
            WatchMethod<grpc::health::v1::HealthCheckRequest>(health_)});
    return absl::OkStatus();
  }

  int port() const override { return port_; }

 private:
  Arena arena_;
  Admin admin_;
  std::unique_ptr<grpc::Service> workers_;
  HealthService health_;
  int port_ = 0;
  std::unique_ptr<grpc::ServerCompletionQueue> play_queue_;
  std::unique_ptr<grpc::ServerCompletionQueue> streaming_queue_;
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<PlayLoop> play_loop_;
  std::unique_ptr<StreamingLoop> streaming_loop_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<RpcServer>> RpcServer::Start(
    const Config& config, Store& store, Broadcast& broadcast, Api& api,
    Administration& administration, Engine& engine,
    const std::string& worker_token) {
  auto server = std::make_unique<GrpcServer>(
      config, store, broadcast, api, administration, engine, worker_token);
  ARENA_RETURN_IF_ERROR(server->Start(config, engine));
  return server;
}

}  // namespace botarena::server
