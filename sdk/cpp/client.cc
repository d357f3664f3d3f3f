#include "sdk/cpp/client.h"

#include <grpcpp/channel.h>

#include "absl/strings/match.h"
#include "botarena/v1/service.grpc.pb.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cpp/channel.h"
#include "sdk/cpp/logins.h"

namespace botarena {
namespace {

using ArenaStub = v1::Arena::Stub;

// The deadline of a call that may carry megabytes.
constexpr auto kTransferTimeout = std::chrono::minutes(10);
// How long to wait for a local server, which may have only just been started.
constexpr auto kServerStartWait = std::chrono::seconds(2);
constexpr size_t kUploadPieceBytes = 256 << 10;

bool IsHeartbeat(const v1::PlayResponse& response) {
  // Nearly every message has frames, so few need to be measured.
  return response.frames().empty() && response.ByteSizeLong() == 0;
}

class GrpcPlayStream final : public PlayStream {
 public:
  GrpcPlayStream(
      std::shared_ptr<ArenaStub> stub,
      const std::function<void(grpc::ClientContext&)>& add_credentials)
      : stub_(std::move(stub)) {
    add_credentials(context_);
    rpc_ = stub_->Play(&context_);
  }
  ~GrpcPlayStream() override { context_.TryCancel(); }

  bool Write(const v1::PlayRequest& request) override {
    return rpc_->Write(request);
  }
  bool Read(v1::PlayResponse& response) override {
    while (rpc_->Read(&response)) {
      if (!IsHeartbeat(response)) return true;
    }
    return false;
  }
  absl::Status Finish() override { return FromGrpc(rpc_->Finish()); }
  void Cancel() override { context_.TryCancel(); }

 private:
  std::shared_ptr<ArenaStub> stub_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::PlayRequest, v1::PlayResponse>>
      rpc_;
};

absl::Status Unreachable(const Endpoint& endpoint, const absl::Status& cause) {
  const std::string proxy = ProxyVariableFor(endpoint.address);
  return absl::UnavailableError(absl::StrCat(
      "cannot reach an arena at ", endpoint.ToString(),
      proxy.empty() ? ""
                    : absl::StrCat(" through the proxy in $", proxy,
                                   ". To go directly, add ",
                                   endpoint.address.host, " to $no_proxy"),
      ". Is arena-server running there, ",
      endpoint.tls ? "with a certificate that you trust (arena login --ca) "
                     "and that names this host"
                   : "without TLS (else write tls://HOST:PORT)",
      "? (", cause.message(), ")"));
}

// An arena refuses with a sentence. A proxy resets the stream, or answers 413.
absl::Status ExplainUploadFailure(const absl::Status& status) {
  if (!absl::StrContains(status.message(), "RST_STREAM") &&
      !absl::StrContains(status.message(), "status: 413")) {
    return status;
  }
  return {status.code(),
          absl::StrCat(
              "the upload was cut off, most likely by a proxy in front of the "
              "arena that limits its size. Ask the organiser to raise that "
              "limit, which in "
              "nginx is client_max_body_size, 1 MB by default (",
              status.message(), ")")};
}

v1::MatchRequest MatchNamed(const std::string& match_id) {
  v1::MatchRequest request;
  request.set_match_id(Printable(match_id));
  return request;
}

v1::GetSubmissionRequest SubmissionNamed(const std::string& submission_id) {
  v1::GetSubmissionRequest request;
  request.set_submission_id(Printable(submission_id));
  return request;
}

}  // namespace

struct Client::Stubs {
  explicit Stubs(const Endpoint& endpoint)
      : channel(OpenChannel(endpoint)),
        arena(channel),
        play(OpenChannel(endpoint, Traffic::kPlay)) {}

  const std::shared_ptr<grpc::Channel> channel;
  ArenaStub arena;
  ArenaStub play;
};

template <typename Context>
void Client::AddCredentials(Context& context) const {
  if (endpoint_.CheckSafeForTokens().ok()) Authorise(token_, context);
  if (!key_.empty()) context.AddMetadata("arena-key", key_);
}

absl::Status Client::ExplainWithheldToken(const absl::Status& status) const {
  const absl::Status safe = endpoint_.CheckSafeForTokens();
  return absl::IsUnauthenticated(status) && !safe.ok() ? safe : status;
}

template <typename Response, typename Method, typename Request>
Client::Reply<Response> Client::Call(Method method, const Request& request,
                                     std::chrono::seconds timeout) const {
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + timeout);
  AddCredentials(context);
  Response response;
  ARENA_RETURN_IF_ERROR(ExplainWithheldToken(
      FromGrpc((stubs_->arena.*method)(&context, request, &response))));
  return response;
}

Client::Reply<Client> Client::Connect(const std::string& server) {
  ARENA_ASSIGN_OR_RETURN(const Endpoint endpoint, FindEndpoint(server));
  ARENA_ASSIGN_OR_RETURN(Client client, Connect(endpoint));
  const std::string given = Environment("ARENA_TOKEN");
  ARENA_ASSIGN_OR_RETURN(
      client.token_,
      given.empty()
          ? TokenFile(endpoint.address, client.info_.arena_id()).Read()
          : WithContext("ARENA_TOKEN", CleanToken(given)));
  return client;
}

Client::Reply<Client> Client::Connect(const Endpoint& endpoint) {
  Client client;
  client.endpoint_ = endpoint;
  client.stubs_ = std::make_shared<Stubs>(endpoint);
  if (endpoint.address.IsLoopback()) {
    client.stubs_->channel->WaitForConnected(std::chrono::system_clock::now() +
                                             kServerStartWait);
  }
  const auto ask = [&client] {
    return client.Call<v1::Info>(&ArenaStub::GetInfo, v1::GetInfoRequest());
  };
  Reply<v1::Info> info = ask();
  if (info.ok())
    client.key_ = KeyFile(endpoint.address, info->arena_id()).Read();
  // With the key, the server may report that registration is open.
  if (!client.key_.empty()) info = ask();
  if (!info.ok()) return Unreachable(endpoint, info.status());
  client.info_ = *info;
  return client;
}

Client::Reply<Client> Client::Reconnect() const {
  ARENA_ASSIGN_OR_RETURN(Client client, Connect(endpoint_));
  if (client.info_.arena_id() != info_.arena_id())
    return absl::FailedPreconditionError("another arena now answers at " +
                                         endpoint_.ToString());
  client.token_ = token_;
  return client;
}

absl::Status Client::SignIn() {
  ARENA_RETURN_IF_ERROR(endpoint_.CheckSafeForTokens());
  if (!token_.empty()) return absl::OkStatus();
  const auto make = [this]() -> Reply<std::string> {
    ARENA_ASSIGN_OR_RETURN(const v1::Token issued, Register());
    return CleanToken(issued.token());
  };
  ARENA_ASSIGN_OR_RETURN(
      token_, TokenFile(endpoint_.address, info_.arena_id()).ReadOrMake(make));
  return absl::OkStatus();
}

std::unique_ptr<PlayStream> Client::OpenPlayStream() const {
  return std::make_unique<GrpcPlayStream>(
      std::shared_ptr<ArenaStub>(stubs_, &stubs_->play),
      [this](grpc::ClientContext& context) { AddCredentials(context); });
}

absl::Status Client::Watch(
    const v1::WatchRequest& request,
    const std::function<bool(v1::WatchResponse&)>& on_news,
    const std::stop_token& stop) const {
  grpc::ClientContext context;
  AddCredentials(context);
  const auto reader = stubs_->arena.Watch(&context, request);
  const std::stop_callback cancel(stop, [&context] { context.TryCancel(); });
  bool wanted = true;
  for (v1::WatchResponse news; reader->Read(&news);) {
    if (news.views().empty() && news.ByteSizeLong() == 0) continue;
    wanted = wanted && on_news(news);
    if (!wanted) context.TryCancel();
  }
  const absl::Status status = ExplainWithheldToken(FromGrpc(reader->Finish()));
  return wanted && !stop.stop_requested() ? status : absl::OkStatus();
}

Client::Reply<v1::SubmitMovesResponse> Client::SubmitMoves(
    const v1::SubmitMovesRequest& request) const {
  return Call<v1::SubmitMovesResponse>(&ArenaStub::SubmitMoves, request,
                                       kTransferTimeout);
}

Client::Reply<v1::Submission> Client::Upload(v1::UploadRequest whole) const {
  grpc::ClientContext context;
  AddCredentials(context);
  v1::Submission submission;
  const auto writer = stubs_->arena.Upload(&context, &submission);
  const std::string content = std::move(*whole.mutable_content());
  v1::UploadRequest piece = std::move(whole);
  for (size_t at = 0; at == 0 || at < content.size(); at += kUploadPieceBytes) {
    piece.set_content(content.substr(at, kUploadPieceBytes));
    if (!writer->Write(piece)) break;
    piece.Clear();
  }
  writer->WritesDone();
  ARENA_RETURN_IF_ERROR(
      ExplainUploadFailure(ExplainWithheldToken(FromGrpc(writer->Finish()))));
  return submission;
}

Client::Reply<v1::Submission> Client::GetSubmission(
    const std::string& submission_id) const {
  return Call<v1::Submission>(&ArenaStub::GetSubmission,
                              SubmissionNamed(submission_id));
}

Client::Reply<v1::Submission> Client::RestoreSubmission(
    const std::string& submission_id) const {
  return Call<v1::Submission>(&ArenaStub::RestoreSubmission,
                              SubmissionNamed(submission_id));
}

Client::Reply<v1::PickBotResponse> Client::PickBot(
    const v1::PickBotRequest& request) const {
  return Call<v1::PickBotResponse>(&ArenaStub::PickBot, request);
}

Client::Reply<v1::SubmissionList> Client::ListSubmissions(
    const v1::ListSubmissionsRequest& request) const {
  return Call<v1::SubmissionList>(&ArenaStub::ListSubmissions, request);
}

Client::Reply<v1::Challenge> Client::StartChallenge(
    const v1::StartChallengeRequest& request) const {
  return Call<v1::Challenge>(&ArenaStub::StartChallenge, request);
}

Client::Reply<v1::Challenge> Client::GetChallenge(
    const v1::GetChallengeRequest& request) const {
  return Call<v1::Challenge>(&ArenaStub::GetChallenge, request);
}

Client::Reply<v1::ChallengeList> Client::ListChallenges(
    const v1::ListChallengesRequest& request) const {
  return Call<v1::ChallengeList>(&ArenaStub::ListChallenges, request);
}

Client::Reply<v1::Tournament> Client::GetTournament(
    const v1::GetTournamentRequest& request) const {
  return Call<v1::Tournament>(&ArenaStub::GetTournament, request);
}

Client::Reply<v1::TournamentList> Client::ListTournaments(
    const v1::ListTournamentsRequest& request) const {
  return Call<v1::TournamentList>(&ArenaStub::ListTournaments, request);
}

Client::Reply<v1::Token> Client::Register() const {
  ARENA_RETURN_IF_ERROR(endpoint_.CheckSafeForTokens());
  return Call<v1::Token>(&ArenaStub::Register, v1::RegisterRequest());
}

Client::Reply<v1::Account> Client::GetAccount() const {
  return Call<v1::Account>(&ArenaStub::GetAccount, v1::GetAccountRequest());
}

Client::Reply<v1::LadderList> Client::ListLadders(
    const v1::ListLaddersRequest& request) const {
  return Call<v1::LadderList>(&ArenaStub::ListLadders, request);
}

Client::Reply<v1::Setup> Client::GetLevel(const std::string& ladder) const {
  v1::GetLevelRequest request;
  request.set_ladder(ladder);
  return Call<v1::Setup>(&ArenaStub::GetLevel, request);
}

Client::Reply<v1::Leaderboard> Client::GetLeaderboard(
    const v1::GetLeaderboardRequest& request) const {
  return Call<v1::Leaderboard>(&ArenaStub::GetLeaderboard, request);
}

Client::Reply<v1::BotReport> Client::GetBotReport(
    const v1::GetBotReportRequest& request) const {
  return Call<v1::BotReport>(&ArenaStub::GetBotReport, request);
}

Client::Reply<v1::MatchList> Client::ListMatches(
    const v1::ListMatchesRequest& request) const {
  return Call<v1::MatchList>(&ArenaStub::ListMatches, request);
}

Client::Reply<v1::Match> Client::GetMatch(const std::string& match_id) const {
  return Call<v1::Match>(&ArenaStub::GetMatch, MatchNamed(match_id));
}

Client::Reply<v1::MatchRecord> Client::GetRecord(
    const std::string& match_id) const {
  return Call<v1::MatchRecord>(&ArenaStub::GetRecord, MatchNamed(match_id),
                               kTransferTimeout);
}

Client::Reply<v1::Logs> Client::GetLogs(const std::string& match_id) const {
  return Call<v1::Logs>(&ArenaStub::GetLogs, MatchNamed(match_id),
                        kTransferTimeout);
}

}  // namespace botarena
