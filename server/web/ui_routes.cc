// /ui: what the site's pages need beyond the public calls. It may change with
// any release.
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "sdk/base/json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/web/guards.h"
#include "server/web/messages.h"
#include "server/web/routes.h"

namespace botarena::server {
namespace {

using google::protobuf::Struct;

// The gRPC port, as `arena login` takes it. One that is open on every address
// is named as the visitor named the site.
std::string ServerFor(const Config& config, Address bots, const Call& call) {
  if (!config.public_server.empty()) return config.public_server;
  const std::string host = HostOf(call.request);
  if (!host.empty() && (bots.host == "0.0.0.0" || bots.host == "::")) {
    bots.host = host;
  }
  if (config.tls) return "tls://" + bots.ToString();
  return (bots.IsLoopback() ? "" : "plain://") + bots.ToString();
}

// Takes a member out of `object`; null if it has none.
google::protobuf::Value Extract(Struct& object, const std::string& name) {
  google::protobuf::Value value = std::move((*object.mutable_fields())[name]);
  object.mutable_fields()->erase(name);
  return value;
}

HttpResponse TurnResponse(const Turn& turn, Json object = {}) {
  if (turn.frame) object["frame"] = ToJson(*turn.frame);
  if (turn.ended) object["ended"] = ToJson(*turn.ended);
  object["views"] = Json::array();
  for (const v1::View& view : turn.views)
    object["views"].push_back(ToJson(view));
  return JsonResponse(ToJsonText(object));
}

// A turn, with all that a page needs to begin showing its match.
HttpResponse OpeningResponse(const std::string& key, const Turn& turn) {
  return TurnResponse(turn, {{"key", key},
                             {"match_id", turn.start.match_id()},
                             {"start", ToJson(turn.start)},
                             {"began", ToJson(turn.began)}});
}

absl::StatusOr<HttpResponse> BeginPractice(PracticeMatches& matches,
                                           const Call& call) {
  ARENA_ASSIGN_OR_RETURN(Struct body, ReadJsonObject(call.body));
  ARENA_ASSIGN_OR_RETURN(const Fields options,
                         FlatFields(Extract(body, "options").struct_value()));
  ARENA_ASSIGN_OR_RETURN(Fields fields, FlatFields(body));
  v1::Practice practice;
  practice.mutable_options()->insert(options.begin(), options.end());
  if (const std::string& text = fields["seed"]; !text.empty()) {
    int64_t seed = 0;
    if (!absl::SimpleAtoi(text, &seed)) {
      return Invalid("a seed is a whole number of 64 bits, not ", Quoted(text));
    }
    practice.set_seed(seed);
  }
  const std::string key = NewToken();
  ARENA_ASSIGN_OR_RETURN(const Turn turn,
                         matches.Begin(key, {call.address}, fields["ladder"],
                                       std::move(practice)));
  return OpeningResponse(key, turn);
}

absl::StatusOr<HttpResponse> ResumePractice(PracticeMatches& matches,
                                            const Call& call) {
  ARENA_ASSIGN_OR_RETURN(Struct body, ReadJsonObject(call.body));
  const std::string key = Extract(body, "key").string_value();
  ARENA_ASSIGN_OR_RETURN(const Turn turn, matches.Repeat(key));
  return OpeningResponse(key, turn);
}

absl::StatusOr<HttpResponse> PlayMove(PracticeMatches& matches,
                                      const Call& call) {
  ARENA_ASSIGN_OR_RETURN(Struct body, ReadJsonObject(call.body));
  v1::Move move;
  ARENA_RETURN_IF_ERROR(
      WithContext("the move", ReadJsonValue(Extract(body, "move"), move)));
  ARENA_ASSIGN_OR_RETURN(
      const Turn turn, matches.Play(Extract(body, "key").string_value(), move));
  return TurnResponse(turn);
}

}  // namespace

std::vector<Route> UiRoutes(const Config& config, const Address& bots,
                            Replays& replays, LiveFeeds& feeds,
                            PracticeMatches& visitors) {
  return {
      {"GET", "/ui/join",
       [bots, &config](const Call& call) {
         return JsonResponse(
             ToJsonText(Json{{"server", ServerFor(config, bots, call)}}));
       }},
      {.method = "GET",
       .path = "/ui/matches/{match_id}/replay",
       .answer = [&](const Call& call) { return replays.Show(call); },
       .pool = RoutePool::kReplays,
       .estimate_cost =
           [&](const Call& call) { return replays.EstimateCost(call); }},
      {"GET", "/ui/matches/{match_id}/live",
       [&](const Call& call) {
         return feeds.WatchMatch(call.names.at("match_id"), {call.address});
       }},
      {"GET", "/ui/ladders/{ladder}/live",
       [&](const Call& call) {
         return feeds.FollowLadder(call.names.at("ladder"), {call.address});
       }},
      {"POST", "/ui/practice",
       [&](const Call& call) { return BeginPractice(visitors, call); },
       RoutePool::kPlay},
      {"POST", "/ui/practice/resume",
       [&](const Call& call) { return ResumePractice(visitors, call); },
       RoutePool::kPlay},
      {"POST", "/ui/practice/move",
       [&](const Call& call) { return PlayMove(visitors, call); },
       RoutePool::kPlay},
  };
}

}  // namespace botarena::server
