#include "server/web/ui_routes.h"

#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/child/json_protocol.h"
#include "server/web/guards.h"
#include "server/web/json.h"

namespace botarena::server {
namespace {

using google::protobuf::Struct;

std::string Describe(const Game& game) {
  const GameFacts& facts = game.facts();
  std::vector<std::string> protocols = {JsonString(kJsonProtocol)};
  for (const TextProtocol& protocol : facts.protocols) {
    protocols.push_back(JsonString(protocol.name));
  }
  std::vector<std::string> options;
  for (const OptionSpec& option : facts.options) {
    options.push_back(JsonObject()
                          .Text("name", option.name)
                          .Text("default", option.default_value)
                          .Text("help", option.help)
                          .Text("values", option.DescribeValues())
                          .ToString());
  }
  return JsonObject()
      .Text("name", facts.name)
      .Text("summary", facts.summary)
      .Number("seats", facts.seats)
      .Flag("higher_is_better", facts.higher_is_better)
      .Flag("hidden_information",
            game.HidesLevel(Options::Resolve(facts.options, {}).value()))
      .Json("frames_per_second", absl::StrCat(facts.frames_per_second))
      .Json("protocols", JsonList(protocols))
      .Json("options", JsonList(options))
      .ToString();
}

HttpResponse Games(const Call& /*call*/) {
  std::vector<std::string> games;
  for (const Game* game : AllGames()) games.push_back(Describe(*game));
  return JsonObject().Json("games", JsonList(games)).ToResponse();
}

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

HttpResponse Describe(JsonObject object, const Turn& turn) {
  if (turn.frame) object.Json("frame", ToJson(*turn.frame));
  if (turn.ended) object.Json("ended", ToJson(*turn.ended));
  return object.Json("view", ToJson(turn.view)).ToResponse();
}

absl::StatusOr<HttpResponse> BeginPractice(PracticeDesk& desk,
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
  ARENA_ASSIGN_OR_RETURN(
      const Turn turn,
      desk.Begin(key, {call.address}, fields["ladder"], std::move(practice)));
  return Describe(JsonObject()
                      .Text("key", key)
                      .Text("match_id", turn.start.match_id())
                      .Json("start", ToJson(turn.start)),
                  turn);
}

absl::StatusOr<HttpResponse> PlayMove(PracticeDesk& desk, const Call& call) {
  ARENA_ASSIGN_OR_RETURN(Struct body, ReadJsonObject(call.body));
  v1::Move move;
  ARENA_RETURN_IF_ERROR(
      Within("the move", ReadJsonValue(Extract(body, "move"), move)));
  ARENA_ASSIGN_OR_RETURN(const Turn turn,
                         desk.Play(Extract(body, "key").string_value(), move));
  return Describe({}, turn);
}

}  // namespace

std::vector<Route> UiRoutes(const Config& config, const Address& bots,
                            Replays& replays, LiveFeeds& feeds,
                            PracticeDesk& visitors) {
  return {
      {"GET", "/ui/games", Games},
      {"GET", "/ui/join",
       [bots, &config](const Call& call) {
         return JsonObject()
             .Text("server", ServerFor(config, bots, call))
             .ToResponse();
       }},
      {.method = "GET",
       .path = "/ui/matches/{match_id}/replay",
       .answer = [&](const Call& call) { return replays.Show(call); },
       .lane = Lane::kReplays,
       .weigh = [&](const Call& call) { return replays.Weigh(call); }},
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
       Lane::kPlay},
      {"POST", "/ui/practice/move",
       [&](const Call& call) { return PlayMove(visitors, call); }, Lane::kPlay},
  };
}

}  // namespace botarena::server
