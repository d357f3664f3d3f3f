// A connection to an arena. The calls' contracts are in service.proto.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "botarena/v1/events.pb.h"
#include "botarena/v1/play.pb.h"
#include "botarena/v1/queries.pb.h"
#include "botarena/v1/submissions.pb.h"
#include "sdk/cpp/endpoint.h"

namespace botarena {

// A bare Play call. Most bots want Play() of play.h, which resumes by itself.
// Destroying it cancels the call.
class PlayStream {
 public:
  virtual ~PlayStream() = default;

  // Both block, and return false once the call has ended. Read passes over the
  // server's heartbeats.
  virtual bool Write(const v1::PlayRequest& request) = 0;
  virtual bool Read(v1::PlayResponse& response) = 0;
  // Why it ended. Call it once, after a Read has failed.
  virtual absl::Status Finish() = 0;
  // May be called from any thread.
  virtual void Cancel() = 0;
};

// Its const methods are thread-safe.
class Client {
 public:
  template <typename T>
  using Reply = absl::StatusOr<T>;

  // Connects to `server` (as Endpoint::Parse reads it) or, if that is empty,
  // to $ARENA_SERVER, the last login or 127.0.0.1:7420. The token is
  // $ARENA_TOKEN, or else the saved one if there is any.
  static Reply<Client> Connect(const std::string& server = "");
  // Connects with no token. Both overloads load the key by which a local server
  // recognises the user who started it.
  static Reply<Client> Connect(const Endpoint& endpoint);

  // If there is no token yet, registers an account and saves its token.
  absl::Status SignIn();

  // Connects to the same arena again, with the same token. A server that has
  // restarted has a new key.
  Reply<Client> Reconnect() const;

  const Endpoint& endpoint() const { return endpoint_; }
  const v1::Info& info() const { return info_; }
  const std::string& token() const { return token_; }
  void set_token(std::string token) { token_ = std::move(token); }

  std::unique_ptr<PlayStream> OpenPlayStream() const;
  Reply<v1::SubmitMovesResponse> SubmitMoves(
      const v1::SubmitMovesRequest&) const;

  // `whole` has all the file's content, which is sent in pieces.
  Reply<v1::Submission> Upload(v1::UploadRequest whole) const;
  Reply<v1::Submission> GetSubmission(const std::string& submission_id) const;
  Reply<v1::SubmissionList> ListSubmissions(
      const v1::ListSubmissionsRequest&) const;
  Reply<v1::Submission> RestoreSubmission(
      const std::string& submission_id) const;
  Reply<v1::PickBotResponse> PickBot(const v1::PickBotRequest&) const;
  Reply<v1::Challenge> StartChallenge(const v1::StartChallengeRequest&) const;
  Reply<v1::Challenge> GetChallenge(const v1::GetChallengeRequest&) const;
  Reply<v1::ChallengeList> ListChallenges(
      const v1::ListChallengesRequest&) const;
  Reply<v1::Tournament> GetTournament(const v1::GetTournamentRequest&) const;
  Reply<v1::TournamentList> ListTournaments(
      const v1::ListTournamentsRequest&) const;

  // Calls `on_news` until the stream ends, it returns false, or `stop` fires.
  // Heartbeats are passed over.
  absl::Status Watch(const v1::WatchRequest& request,
                     const std::function<bool(v1::WatchResponse&)>& on_news,
                     const std::stop_token& stop = {}) const;

  Reply<v1::Token> Register() const;
  Reply<v1::Account> GetAccount() const;
  Reply<v1::LadderList> ListLadders(const v1::ListLaddersRequest& = {}) const;
  Reply<v1::Setup> GetLevel(const std::string& ladder) const;
  Reply<v1::Leaderboard> GetLeaderboard(const v1::GetLeaderboardRequest&) const;
  Reply<v1::BotReport> GetBotReport(const v1::GetBotReportRequest&) const;
  Reply<v1::MatchList> ListMatches(const v1::ListMatchesRequest&) const;
  Reply<v1::Match> GetMatch(const std::string& match_id) const;
  Reply<v1::MatchRecord> GetRecord(const std::string& match_id) const;
  Reply<v1::Logs> GetLogs(const std::string& match_id) const;

 private:
  struct Stubs;

  Client() = default;

  // Adds the key, and the token unless it would go in the clear.
  template <typename Context>
  void AddCredentials(Context& context) const;
  // If the token was withheld, gives the reason in place of Unauthenticated.
  absl::Status ExplainWithheldToken(const absl::Status& status) const;

  // Calls a unary `method` of the arena's stub.
  template <typename Response, typename Method, typename Request>
  Reply<Response> Call(
      Method method, const Request& request,
      std::chrono::seconds timeout = std::chrono::seconds(30)) const;

  Endpoint endpoint_;
  std::shared_ptr<Stubs> stubs_;
  v1::Info info_;
  std::string token_;
  std::string key_;
};

}  // namespace botarena
