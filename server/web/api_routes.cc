#include "server/web/api_routes.h"

#include <string>
#include <utility>

#include "sdk/games/support/status.h"
#include "sdk/match/child/json_protocol.h"
#include "server/web/guards.h"

namespace botarena::server {
namespace {

// Fills the method's request from the address, and answers with its reply.
template <typename Desk, typename Request, typename Response>
auto Through(Desk& desk,
             absl::StatusOr<Response> (Desk::*method)(const Caller&,
                                                      const Request&)) {
  return [&desk, method](const Call& call) -> absl::StatusOr<HttpResponse> {
    Request request;
    ARENA_RETURN_IF_ERROR(call.Fill(request));
    ARENA_ASSIGN_OR_RETURN(const Response response,
                           (desk.*method)(call.caller, request));
    return HttpResponse{.body = Share(ToJsonLine(response))};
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

}  // namespace

std::vector<Route> ApiRoutes(const Config& config, Api& api) {
  return {
      {"GET", "/api/v1/info", Through(api, &Api::GetInfo)},
      {"GET", "/api/v1/ladders", Through(api, &Api::ListLadders)},
      {"GET", "/api/v1/ladders/{ladder}/leaderboard",
       Through(api, &Api::GetLeaderboard)},
      {"GET", "/api/v1/ladders/{ladder}/bots/{bot}",
       Through(api, &Api::GetBotReport)},
      {"GET", "/api/v1/matches", Through(api, &Api::ListMatches)},
      {"GET", "/api/v1/matches/{match_id}", Through(api, &Api::GetMatch)},
      {"GET", "/api/v1/matches/{match_id}/record",
       [&api](const Call& call) { return RecordFile(api, call); }},
      {"GET", "/api/v1/matches/{match_id}/logs", Through(api, &Api::GetLogs)},
      {"GET", "/api/v1/account", Through(api, &Api::GetAccount)},
      {.method = "POST",
       .path = "/api/v1/register",
       .answer = Through(api, &Api::Register),
       .screen =
           [&config](const Call& call) {
             return CheckMayRegister(config, call.request);
           }},
  };
}

}  // namespace botarena::server
