#include "server/api/api.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/match.h"
#include "sdk/base/digest.h"
#include "sdk/base/status.h"
#include "sdk/base/version.h"
#include "sdk/cpp/logins.h"
#include "sdk/match/local_match.h"
#include "server/ranking/bot_report.h"
#include "server/ranking/leaderboards.h"
#include "server/support/paging.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

constexpr size_t kVersionDigits = 12;

}  // namespace

Api::Api(const Config& config, Store& store, Ratings& ratings,
         Scorekeeper& scorekeeper, Broadcast& broadcast, std::string arena_id,
         const std::string& admin_token)
    : config_(config),
      store_(store),
      ratings_(ratings),
      scorekeeper_(scorekeeper),
      broadcast_(broadcast),
      ladders_(*config.ladders),
      arena_id_(std::move(arena_id)),
      admin_token_hash_(Sha256(admin_token)),
      metrics_token_hash_(Sha256(MetricsTokenFor(admin_token))) {}

Api::Reply<v1::Info> Api::GetInfo(const Caller& caller,
                                  const v1::GetInfoRequest& /*request*/) {
  announced_.wait(false);
  v1::Info info;
  info.set_version(Version());
  info.set_arena_id(arena_id_);
  info.set_open_registration(MayRegister(caller));
  info.set_reading_needs_account(config_.is_private);
  return info;
}

Api::Reply<v1::Token> Api::Register(const Caller& caller,
                                    const v1::RegisterRequest& /*request*/) {
  if (!MayRegister(caller)) {
    return absl::PermissionDeniedError(
        "registration is closed; ask the organiser for a token, and save it "
        "with `arena login`");
  }
  ARENA_RETURN_IF_ERROR(registrations_.Take(kNoAccount, SteadyNow()));
  const std::string label = "guest-" + NewId();
  v1::Token token;
  token.set_token(NewToken());
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait(
      [&](Sql& sql) { return AddToken(sql, label, token.token()); }));
  return token;
}

Api::Reply<v1::Account> Api::GetAccount(
    const Caller& caller, const v1::GetAccountRequest& /*request*/) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, Authenticate(store_, caller.token));
  return ReadAccount(store_, id);
}

Api::Reply<v1::SubmitMovesResponse> Api::SubmitMoves(
    const Caller& caller, const v1::SubmitMovesRequest& request) {
  ARENA_ASSIGN_OR_RETURN(Entrant entrant, SignIn(caller));
  entrant.bot = request.bot();
  entrant.entry = v1::ENTRY_MOVES;
  ARENA_RETURN_IF_ERROR(submissions_.Take(entrant.account_id, SteadyNow()));
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->FindReadable(request.ladder()));
  ARENA_RETURN_IF_ERROR(
      CheckMayEnter(store_, *ladder, entrant.account_id, v1::ENTRY_MOVES));
  ARENA_ASSIGN_OR_RETURN(const std::vector<v1::Move> moves,
                         ladder->game->ReadMoves(request.moves()));
  entrant.version =
      Sha256(ladder->game->WriteMoves(moves)).substr(0, kVersionDigits);
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
    return Enrol(sql, ladder->name, config_.LimitsFor(entrant.by_owner),
                 entrant);
  }));

  // Only a ladder with a fixed level admits move files.
  const Level& level = ladder->fixed_level.value();
  ScriptedRun run = PlayScript(level, entrant.bot, moves);
  run.record.mutable_seats(0)->mutable_result()->set_version(entrant.version);
  MatchPlan plan = {
      .id = NewId(), .ladder = ladder, .level = level, .entrants = {entrant}};
  plan.RankIn(ladder->state->Get());
  plan.par = scorekeeper_.OrderPar(plan);
  v1::SubmitMovesResponse response;
  response.set_note(run.note);
  ARENA_ASSIGN_OR_RETURN(
      *response.mutable_match(),
      scorekeeper_.StoreResultAndWait(plan, {std::move(run.record)}));
  return response;
}

Api::Reply<v1::Submission> Api::Upload(const Caller& caller,
                                       const v1::UploadRequest& request) {
  bool taken = false;
  return UploadInPieces(caller, [&](v1::UploadRequest& piece) {
    if (!taken) piece = request;
    return !std::exchange(taken, true);
  });
}

Api::Reply<v1::Submission> Api::UploadInPieces(const Caller& caller,
                                               const NextPiece& next) {
  ARENA_ASSIGN_OR_RETURN(Entrant sender, SignIn(caller));
  return uploads_.Take(std::move(sender), next);
}

Api::Reply<v1::Submission> Api::GetSubmission(
    const Caller& caller, const v1::GetSubmissionRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, Authenticate(store_, caller.token));
  return uploads_.Get(id, request.submission_id());
}

Api::Reply<v1::SubmissionList> Api::ListSubmissions(
    const Caller& caller, const v1::ListSubmissionsRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, Authenticate(store_, caller.token));
  return uploads_.List(id, request);
}

Api::Reply<v1::Submission> Api::RestoreSubmission(
    const Caller& caller, const v1::GetSubmissionRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, Authenticate(store_, caller.token));
  return uploads_.Restore(id, request.submission_id());
}

Api::Reply<v1::PickBotResponse> Api::PickBot(
    const Caller& caller, const v1::PickBotRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, Authenticate(store_, caller.token));
  return uploads_.Pick(id, request);
}

Api::Reply<v1::Challenge> Api::StartChallenge(
    const Caller& caller, const v1::StartChallengeRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, Authenticate(store_, caller.token));
  return events_.StartChallenge(id, request);
}

Api::Reply<v1::Challenge> Api::GetChallenge(
    const Caller& caller, const v1::GetChallengeRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, Authenticate(store_, caller.token));
  return events_.GetChallenge(id, request.challenge_id());
}

Api::Reply<v1::ChallengeList> Api::ListChallenges(
    const Caller& caller, const v1::ListChallengesRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, Authenticate(store_, caller.token));
  return events_.ListChallenges(id, request.ladder());
}

Api::Reply<v1::Tournament> Api::GetTournament(
    const Caller& /*caller*/, const v1::GetTournamentRequest& request) {
  return events_.GetTournament(request);
}

Api::Reply<v1::TournamentList> Api::ListTournaments(
    const Caller& /*caller*/, const v1::ListTournamentsRequest& request) {
  return events_.ListTournaments(request.ladder());
}

Api::Reply<v1::LadderList> Api::ListLadders(
    const Caller& caller, const v1::ListLaddersRequest& request) {
  const int64_t account_id = AccountIfAny(caller);
  v1::LadderList list;
  for (const Ladder* ladder : ladders_.current())
    *list.add_ladders() = ladder->Describe(account_id);
  if (!request.with_retired()) return list;
  for (const Ladder* ladder : ladders_.retired())
    *list.add_ladders() = ladder->Describe();
  return list;
}

Api::Reply<v1::Setup> Api::GetLevel(const Caller& /*caller*/,
                                    const v1::GetLevelRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->FindReadable(request.ladder()));
  if (ladder->fixed_level) return *ladder->fixed_level->setup;
  return absl::FailedPreconditionError(absl::StrCat(
      "the ladder ", ladder->name, " has a new level for every match"));
}

Api::Reply<v1::Leaderboard> Api::GetLeaderboard(
    const Caller& /*caller*/, const v1::GetLeaderboardRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->FindReadable(request.ladder()));
  return ReadLeaderboard(store_, ratings_, *ladder, request);
}

Api::Reply<v1::BotReport> Api::GetBotReport(
    const Caller& /*caller*/, const v1::GetBotReportRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->FindReadable(request.ladder()));
  return ReadBotReport(
      store_, ratings_, *ladder, request,
      [this](StoredMatch match) { return Public(std::move(match)); });
}

Api::Reply<v1::MatchList> Api::ListMatches(
    const Caller& /*caller*/, const v1::ListMatchesRequest& request) {
  return ListMatchesIn({}, request);
}

Api::Reply<v1::MatchList> Api::ListMatchesIn(
    const MatchScope& scope, const v1::ListMatchesRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int page, PageSize(request.limit(), "matches"));
  MatchFilter filter = {.bot = request.bot(),
                        .version = scope.version,
                        .outcome = request.outcome(),
                        .limit = page};
  bool is_earlier_round = false;
  if (!request.ladder().empty()) {
    ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                           config_.ladders->FindReadable(request.ladder()));
    filter.ladder = ladder->name;
    is_earlier_round =
        scope.round > 0 && scope.round < ladder->state->Get().round;
  }
  if (request.live()) return ListRunning(filter);
  ARENA_ASSIGN_OR_RETURN(
      filter.before_serial,
      ReadPageToken(request.page_token(), std::numeric_limits<int64_t>::max()));
  if (is_earlier_round) {
    ARENA_ASSIGN_OR_RETURN(const Round round,
                           FindRound(store_, filter.ladder, scope.round));
    ARENA_ASSIGN_OR_RETURN(const int64_t last, LastSerialOf(store_, round));
    filter.before_serial = std::min(filter.before_serial, last + 1);
  }

  // One more than the page tells whether another follows.
  ++filter.limit;
  ARENA_ASSIGN_OR_RETURN(auto matches, server::ListMatches(store_, filter));
  // No index has the round, so SQL would search all earlier ones for more.
  std::erase_if(matches, [&scope](const StoredMatch& match) {
    return scope.round > 0 && match.summary.round() != scope.round;
  });
  v1::MatchList list;
  if (std::ssize(matches) > page) {
    matches.pop_back();
    list.set_next_page_token(absl::StrCat(matches.back().serial));
  }
  for (StoredMatch& match : matches) {
    *list.add_matches() = Public(std::move(match));
  }
  return list;
}

Api::Reply<v1::Match> Api::GetMatch(const Caller& /*caller*/,
                                    const v1::MatchRequest& request) {
  ARENA_ASSIGN_OR_RETURN(StoredMatch match,
                         ReadMatch(store_, request.match_id()));
  return Public(std::move(match));
}

Api::Reply<v1::MatchRecord> Api::GetRecord(const Caller& caller,
                                           const v1::MatchRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const StoredMatch match,
                         ReadMatch(store_, request.match_id()));
  const bool sealed = ladders_.IsSealed(match.level_key);
  if (sealed && (match.owner_id == kNoAccount ||
                 match.owner_id != AccountIfAny(caller))) {
    return SealedError();
  }
  ARENA_ASSIGN_OR_RETURN(v1::MatchRecord record, ReadRecord(store_, match));
  if (sealed) record.clear_par_record();
  record.set_par_withheld(sealed);
  return record;
}

Api::Reply<v1::Logs> Api::GetLogs(const Caller& caller,
                                  const v1::MatchRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, Authenticate(store_, caller.token));
  ARENA_ASSIGN_OR_RETURN(const StoredMatch match,
                         ReadMatch(store_, request.match_id()));
  return ReadLogs(store_, match, id);
}

int64_t Api::AccountIfAny(const Caller& caller) {
  return Authenticate(store_, caller.token).value_or(kNoAccount);
}

absl::Status Api::CheckAdministrator(const Caller& caller) const {
  if (Sha256(caller.token) == admin_token_hash_) return absl::OkStatus();
  return absl::PermissionDeniedError(
      "the token given is not the administrator's token of this server");
}

absl::Status Api::CheckMayScrape(const Caller& caller) const {
  if (config_.public_metrics || CheckAdministrator(caller).ok() ||
      Sha256(caller.token) == metrics_token_hash_) {
    return absl::OkStatus();
  }
  return absl::UnauthenticatedError(
      "this needs the token that `arena admin token --metrics` prints, unless "
      "the config has metrics = \"public\"");
}

absl::Status Api::CheckMayRead(const Caller& caller) {
  if (!config_.is_private || config_.IsOwnerKey(caller.key) ||
      CheckAdministrator(caller).ok()) {
    return absl::OkStatus();
  }
  return WithContext("this arena is private",
                     Authenticate(store_, caller.token).status());
}

void Api::Announce() {
  announced_ = true;
  announced_.notify_all();
}

bool Api::MayRegister(const Caller& caller) const {
  return config_.registration == Registration::kOwnerOnly
             ? config_.IsOwnerKey(caller.key)
             : config_.registration == Registration::kOpen;
}

Api::Reply<Entrant> Api::SignIn(const Caller& caller) {
  Entrant entrant = {.by_owner = config_.IsOwnerKey(caller.key)};
  ARENA_ASSIGN_OR_RETURN(entrant.account_id,
                         Authenticate(store_, caller.token));
  return entrant;
}

v1::Match Api::Public(StoredMatch match) const {
  if (ladders_.IsSealed(match.level_key)) match.summary.clear_par();
  return std::move(match.summary);
}

Api::Reply<v1::MatchList> Api::ListRunning(const MatchFilter& filter) {
  const auto is_wanted = [&filter](const v1::SeatResult& seat) {
    return filter.outcome == v1::OUTCOME_UNSPECIFIED &&
           (filter.bot.empty() ||
            absl::EqualsIgnoreCase(seat.bot(), filter.bot));
  };
  v1::MatchList list;
  for (v1::Match& match : broadcast_.ListRunning()) {
    if (list.matches_size() < filter.limit &&
        (filter.ladder.empty() || match.ladder() == filter.ladder) &&
        std::ranges::any_of(match.seats(), is_wanted)) {
      *list.add_matches() = std::move(match);
    }
  }
  return list;
}

}  // namespace botarena::server
