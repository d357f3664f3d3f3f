// /api/v1: the calls of gRPC, as JSON.

#include "absl/strings/str_split.h"
#include "sdk/base/proto_json.h"
#include "sdk/base/status.h"
#include "server/web/fields.h"
#include "server/web/messages.h"
#include "server/web/routes.h"

namespace botarena::server {
namespace {

// Fills the method's request from the address, and answers with its reply.
template <typename Service, typename Request, typename Response>
auto JsonHandler(Service& service,
                 absl::StatusOr<Response> (Service::*method)(const Caller&,
                                                             const Request&)) {
  return [&service, method](const Call& call) -> absl::StatusOr<HttpResponse> {
    Request request;
    ARENA_RETURN_IF_ERROR(call.Fill(request));
    ARENA_ASSIGN_OR_RETURN(const Response response,
                           (service.*method)(call.caller, request));
    return JsonResponse(ToJsonText(response));
  };
}

absl::StatusOr<HttpResponse> RecordFile(Api& api, const Call& call) {
  v1::MatchRequest request;
  ARENA_RETURN_IF_ERROR(call.Fill(request));
  ARENA_ASSIGN_OR_RETURN(const v1::MatchRecord stored,
                         api.GetRecord(call.caller, request));
  // The id is a stored match's, and so has only letters and digits.
  return HttpResponse{
      .type = "application/octet-stream",
      .body = Share(stored.record()),
      .headers = {{"Content-Disposition",
                   "attachment; filename=" + request.match_id() + ".rec"}}};
}

absl::StatusOr<HttpResponse> LevelFile(Api& api, const Call& call) {
  v1::GetLevelRequest request;
  ARENA_RETURN_IF_ERROR(call.Fill(request));
  ARENA_ASSIGN_OR_RETURN(const v1::Setup setup,
                         api.GetLevel(call.caller, request));
  return HttpResponse{.type = kTextType, .body = Share(setup.level_file())};
}

// The query's `rivals` are parted by commas.
absl::StatusOr<HttpResponse> StartChallenge(Api& api, const Call& call) {
  ARENA_ASSIGN_OR_RETURN(Fields fields, ReadForm(call.request.query));
  v1::StartChallengeRequest request;
  for (const absl::string_view name : absl::StrSplit(
           fields["rivals"], absl::ByAnyChar(", "), absl::SkipEmpty()))
    request.add_rivals(std::string(name));
  fields.erase("rivals");
  ARENA_RETURN_IF_ERROR(SetFields(fields, request));
  request.set_ladder(call.names.at("ladder"));
  ARENA_ASSIGN_OR_RETURN(const v1::Challenge challenge,
                         api.StartChallenge(call.caller, request));
  return JsonResponse(ToJsonText(challenge));
}

// The body is the file, and the query says the rest.
Route UploadRoute(Api& api) {
  return {.method = "POST",
          .path = "/api/v1/submissions",
          .answer = [&api](const Call& call) -> absl::StatusOr<HttpResponse> {
            v1::UploadRequest request;
            ARENA_RETURN_IF_ERROR(call.Fill(request));
            request.set_content(call.body);
            ARENA_ASSIGN_OR_RETURN(const v1::Submission stored,
                                   api.Upload(call.caller, request));
            return JsonResponse(ToJsonText(stored));
          },
          .pool = RoutePool::kUploads,
          .most_body_bytes = kMaxUploadBytes,
          // Only an account may make the server hold so large a body.
          .check_access =
              [&api](const Call& call) {
                return api.GetAccount(call.caller, {}).status();
              }};
}

}  // namespace

std::vector<Route> ApiRoutes(Api& api) {
  return {
      {.method = "GET",
       .path = "/api/v1/info",
       .answer = JsonHandler(api, &Api::GetInfo),
       .is_open = true},
      {"GET", "/api/v1/ladders", JsonHandler(api, &Api::ListLadders)},
      {"GET", "/api/v1/ladders/{ladder}/level",
       [&api](const Call& call) { return LevelFile(api, call); }},
      {"GET", "/api/v1/ladders/{ladder}/leaderboard",
       JsonHandler(api, &Api::GetLeaderboard)},
      {"GET", "/api/v1/ladders/{ladder}/bots/{bot}",
       JsonHandler(api, &Api::GetBotReport)},
      {"GET", "/api/v1/matches", JsonHandler(api, &Api::ListMatches)},
      {"GET", "/api/v1/matches/{match_id}", JsonHandler(api, &Api::GetMatch)},
      {"GET", "/api/v1/matches/{match_id}/record",
       [&api](const Call& call) { return RecordFile(api, call); }},
      {"GET", "/api/v1/matches/{match_id}/logs",
       JsonHandler(api, &Api::GetLogs)},
      {"GET", "/api/v1/submissions", JsonHandler(api, &Api::ListSubmissions)},
      {"GET", "/api/v1/submissions/{submission_id}",
       JsonHandler(api, &Api::GetSubmission)},
      UploadRoute(api),
      {"POST", "/api/v1/submissions/{submission_id}/restore",
       JsonHandler(api, &Api::RestoreSubmission)},
      {"POST", "/api/v1/ladders/{ladder}/pick",
       JsonHandler(api, &Api::PickBot)},
      {"POST", "/api/v1/ladders/{ladder}/challenges",
       [&api](const Call& call) { return StartChallenge(api, call); }},
      {"GET", "/api/v1/ladders/{ladder}/challenges",
       JsonHandler(api, &Api::ListChallenges)},
      {"GET", "/api/v1/challenges/{challenge_id}",
       JsonHandler(api, &Api::GetChallenge)},
      {"GET", "/api/v1/ladders/{ladder}/tournaments",
       JsonHandler(api, &Api::ListTournaments)},
      {"GET", "/api/v1/ladders/{ladder}/tournaments/{name}",
       JsonHandler(api, &Api::GetTournament)},
      {"GET", "/api/v1/account", JsonHandler(api, &Api::GetAccount)},
      {.method = "POST",
       .path = "/api/v1/register",
       .answer = JsonHandler(api, &Api::Register),
       .is_open = true},
  };
}

}  // namespace botarena::server
