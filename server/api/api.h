// What each unary call does, apart from any transport.
#pragma once

#include <atomic>
#include <string>

#include "botarena/v1/queries.pb.h"
#include "server/api/uploads/events.h"
#include "server/api/uploads/uploads.h"
#include "server/ranking/scorekeeper.h"
#include "server/spectate/broadcast.h"
#include "server/support/caller.h"
#include "server/support/rate_limit.h"

namespace botarena::server {

// Thread-safe. Calls may wait for the database. Their contracts are in
// service.proto.
class Api {
 public:
  template <typename T>
  using Reply = absl::StatusOr<T>;

  Api(const Config& config, Store& store, Ratings& ratings,
      Scorekeeper& scorekeeper, Broadcast& broadcast, std::string arena_id,
      const std::string& admin_token);

  Reply<v1::Info> GetInfo(const Caller&, const v1::GetInfoRequest&);
  Reply<v1::Token> Register(const Caller&, const v1::RegisterRequest&);
  Reply<v1::Account> GetAccount(const Caller&, const v1::GetAccountRequest&);

  Reply<v1::SubmitMovesResponse> SubmitMoves(const Caller&,
                                             const v1::SubmitMovesRequest&);

  // Takes the whole file as one piece.
  Reply<v1::Submission> Upload(const Caller&, const v1::UploadRequest&);
  // Checks the token before it asks for a piece.
  Reply<v1::Submission> UploadInPieces(const Caller&, const NextPiece&);
  Reply<v1::Submission> GetSubmission(const Caller&,
                                      const v1::GetSubmissionRequest&);
  Reply<v1::SubmissionList> ListSubmissions(const Caller&,
                                            const v1::ListSubmissionsRequest&);
  Reply<v1::Submission> RestoreSubmission(const Caller&,
                                          const v1::GetSubmissionRequest&);
  Reply<v1::PickBotResponse> PickBot(const Caller&, const v1::PickBotRequest&);

  Reply<v1::Challenge> StartChallenge(const Caller&,
                                      const v1::StartChallengeRequest&);
  Reply<v1::Challenge> GetChallenge(const Caller&,
                                    const v1::GetChallengeRequest&);
  Reply<v1::ChallengeList> ListChallenges(const Caller&,
                                          const v1::ListChallengesRequest&);
  Reply<v1::Tournament> GetTournament(const Caller&,
                                      const v1::GetTournamentRequest&);
  Reply<v1::TournamentList> ListTournaments(const Caller&,
                                            const v1::ListTournamentsRequest&);
  Reply<v1::LadderList> ListLadders(const Caller&,
                                    const v1::ListLaddersRequest&);
  Reply<v1::Setup> GetLevel(const Caller&, const v1::GetLevelRequest&);
  Reply<v1::Leaderboard> GetLeaderboard(const Caller&,
                                        const v1::GetLeaderboardRequest&);
  Reply<v1::BotReport> GetBotReport(const Caller&,
                                    const v1::GetBotReportRequest&);
  Reply<v1::MatchList> ListMatches(const Caller&,
                                   const v1::ListMatchesRequest&);
  // Narrows the list, as only the site does.
  struct MatchScope {
    // Of the request's ladder. 0 means any.
    int round = 0;
    // Of the request's bot. Empty means any.
    std::string version;
  };
  Reply<v1::MatchList> ListMatchesIn(const MatchScope&,
                                     const v1::ListMatchesRequest&);
  Reply<v1::Match> GetMatch(const Caller&, const v1::MatchRequest&);
  Reply<v1::MatchRecord> GetRecord(const Caller&, const v1::MatchRequest&);
  Reply<v1::Logs> GetLogs(const Caller&, const v1::MatchRequest&);

  // For public calls: kNoAccount unless the token is valid.
  int64_t AccountIfAny(const Caller& caller);
  absl::Status CheckAdministrator(const Caller& caller) const;
  absl::Status CheckMayScrape(const Caller& caller) const;
  // In a private arena, the transport asks this before any call but GetInfo and
  // Register.
  absl::Status CheckMayRead(const Caller& caller);

  // Until this is called GetInfo waits, so that a client which has its answer
  // finds the owner's key on the disk.
  void Announce();

 private:
  bool MayRegister(const Caller& caller) const;
  // The caller's account, as an entrant with no bot yet.
  Reply<Entrant> SignIn(const Caller& caller);
  // Without the par of a sealed level.
  v1::Match Public(StoredMatch match) const;
  Reply<v1::MatchList> ListRunning(const MatchFilter& filter);

  const Config& config_;
  Store& store_;
  Ratings& ratings_;
  Scorekeeper& scorekeeper_;
  Broadcast& broadcast_;
  const Ladders& ladders_;
  const std::string arena_id_;
  const std::string admin_token_hash_;
  const std::string metrics_token_hash_;
  std::atomic<bool> announced_ = false;
  RateLimit registrations_{"new accounts", /*burst=*/10'000, /*per_minute=*/60};
  RateLimit submissions_{"move files", /*burst=*/1000, /*per_minute=*/60};
  Uploads uploads_{config_, store_, ratings_};
  Events events_{config_, store_, ratings_};
};

}  // namespace botarena::server
