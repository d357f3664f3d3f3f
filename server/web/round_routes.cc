// What the site needs to show one round of a ladder.
#include <string>

#include "absl/strings/numbers.h"
#include "sdk/base/json.h"
#include "sdk/base/proto_json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/store/rounds.h"
#include "server/store/submissions.h"
#include "server/web/fields.h"
#include "server/web/messages.h"
#include "server/web/routes.h"

namespace botarena::server {
namespace {

// 0 for an empty text.
absl::StatusOr<int> ReadRoundNumber(const std::string& text) {
  int number = 0;
  if (text.empty() || (absl::SimpleAtoi(text, &number) && number >= 0))
    return number;
  return Invalid("a round is a number, not ", Quoted(text));
}

absl::StatusOr<HttpResponse> DescribeRound(const Config& config, Sql& sql,
                                           const Call& call) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config.ladders->FindReadable(call.names.at("ladder")));
  ARENA_ASSIGN_OR_RETURN(const int number,
                         ReadRoundNumber(call.names.at("round")));
  ARENA_ASSIGN_OR_RETURN(const Round round,
                         FindRound(sql, ladder->name, number));
  ARENA_ASSIGN_OR_RETURN(const DefinitionParts parts,
                         SplitDefinition(round.definition));
  ARENA_ASSIGN_OR_RETURN(const auto own_setup, ReadOwnSetup(sql, round.id));
  ARENA_ASSIGN_OR_RETURN(const bool has_uploads, HasUploads(sql, ladder->name));
  const v1::Setup setup = own_setup.value_or(parts.setup);
  // Not the whole setup, since an own game's has its level.
  return JsonResponse(ToJsonText(Json{
      {"game", setup.game()},
      {"game_version", setup.game_version()},
      {"options", OptionValues(setup.options().begin(), setup.options().end())},
      {"clock", ToJson(parts.clock)},
      {"fixed_level", round.scale == v1::SCALE_BEST_SCORE},
      {"has_uploads", has_uploads}}));
}

// Takes `round` and `version` beside the parameters of /api/v1/matches.
absl::StatusOr<HttpResponse> ListScopedMatches(Api& api, const Call& call) {
  ARENA_ASSIGN_OR_RETURN(Fields fields, ReadForm(call.request.query));
  Api::MatchScope scope = {.version = fields["version"]};
  ARENA_ASSIGN_OR_RETURN(scope.round, ReadRoundNumber(fields["round"]));
  for (const char* name : {"version", "round"}) fields.erase(name);
  v1::ListMatchesRequest request;
  ARENA_RETURN_IF_ERROR(SetFields(fields, request));
  request.set_ladder(call.names.at("ladder"));
  ARENA_ASSIGN_OR_RETURN(const v1::MatchList list,
                         api.ListMatchesIn(scope, request));
  return JsonResponse(ToJsonText(list));
}

}  // namespace

std::vector<Route> RoundRoutes(const Config& config, Store& store, Api& api) {
  return {
      {"GET", "/ui/ladders/{ladder}/rounds/{round}",
       [&](const Call& call) { return DescribeRound(config, store, call); }},
      {"GET", "/ui/ladders/{ladder}/matches",
       [&](const Call& call) { return ListScopedMatches(api, call); }},
  };
}

}  // namespace botarena::server
