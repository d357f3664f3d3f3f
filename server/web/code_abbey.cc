// CodeAbbey's interface to the maze. See docs/http.md.
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/support/log.h"
#include "server/web/maze_body.h"
#include "server/web/routes.h"

namespace botarena::server {
namespace {

absl::StatusOr<v1::Move> MoveOf(const std::string& command,
                                const std::string& matrix) {
  v1::maze::Action action = {};
  if (!v1::maze::Action_Parse(absl::AsciiStrToUpper(command), &action) ||
      action < v1::maze::FORWARD || action > v1::maze::GUESS) {
    return UnknownName("cmd", command,
                       {"forward", "backward", "left", "right", "guess"});
  }
  v1::Move move;
  move.mutable_maze()->set_action(action);
  if (action != v1::maze::GUESS) return move;
  if (matrix.empty()) return Invalid("a guess needs the map, as \"matrix\"");
  move.mutable_maze()->set_map(matrix);
  return move;
}

absl::StatusOr<std::string> MappingLadder(const Ladders& ladders) {
  for (const Ladder* ladder : ladders.current()) {
    if (ladder->setup.game() == "maze" &&
        ladder->setup.options().at("task") == "map") {
      return ladder->name;
    }
  }
  return absl::NotFoundError("this server has no ladder for mapping a maze");
}

Json Describe(const Turn& turn) {
  if (turn.frame) {
    const v1::maze::Frame& robot = turn.frame->maze();
    return {{"x", robot.x()},         {"y", robot.y()},
            {"dir", robot.dir()},     {"front", robot.front()},
            {"right", robot.right()}, {"back", robot.back()},
            {"left", robot.left()},   {"steps", robot.steps()}};
  }
  const v1::SeatResult& run = turn.ended->seats(0);
  if (run.outcome() == v1::OUTCOME_FINISHED) return {{"end", turn.ended->id()}};
  const auto map = run.details().fields().find("true_map");
  if (map == run.details().fields().end()) return {{"error", run.reason()}};
  return {{"end", map->second.string_value()}};
}

absl::StatusOr<Json> Play(const Config& config, Store& store,
                          PracticeMatches& matches, const std::string& address,
                          Fields fields) {
  const std::string& token = fields["token"];
  ARENA_ASSIGN_OR_RETURN(const int64_t account_id, Authenticate(store, token));
  if (!fields.contains("cmd")) {
    // Otherwise a misspelt "cmd" would abandon the maze and start another.
    if (fields.size() > 1) {
      return Invalid("a move needs \"cmd\", and a new maze only \"token\"");
    }
    ARENA_ASSIGN_OR_RETURN(const std::string ladder,
                           MappingLadder(*config.ladders));
    ARENA_ASSIGN_OR_RETURN(
        const Turn turn,
        matches.Begin(token, {address, account_id}, ladder, {}));
    return Describe(turn);
  }
  ARENA_ASSIGN_OR_RETURN(const v1::Move move,
                         MoveOf(fields["cmd"], fields["matrix"]));
  const absl::StatusOr<Turn> turn = matches.Play(token, move);
  if (absl::IsNotFound(turn.status())) {
    return absl::FailedPreconditionError(
        "no maze is being played; send the token alone to start one");
  }
  ARENA_RETURN_IF_ERROR(turn.status());
  return Describe(*turn);
}

HttpResponse Encode(const Json& reply, bool as_json) {
  if (as_json) return JsonResponse(ToJsonText(reply));
  std::string lines;
  for (const auto& [name, value] : reply.items()) {
    absl::StrAppend(&lines, name, ": ",
                    value.is_string() ? value.get<std::string>() : value.dump(),
                    "\n");
  }
  return {.type = kTextType, .body = Share(std::move(lines))};
}

HttpResponse Answer(const Config& config, Store& store,
                    PracticeMatches& matches, const Call& call) {
  const Encoding encoding =
      EncodingOf(call.body, call.request.Header("content-type"));
  const bool is_json = encoding == Encoding::kJson;
  absl::StatusOr<Fields> fields = ReadFields(call.body, encoding);
  const absl::StatusOr<Json> reply =
      fields.ok()
          ? Play(config, store, matches, call.address, *std::move(fields))
          : fields.status();
  if (reply.ok()) return Encode(*reply, is_json);
  HttpResponse response =
      Encode({{"error", std::string(reply.status().message())}}, is_json);
  response.status = HttpStatusOf(reply.status());
  if (response.status == 500) LogIfFailed("answering /maze", reply.status());
  return response;
}

}  // namespace

Route CodeAbbeyRoute(const Config& config, Store& store,
                     PracticeMatches& matches) {
  return {.method = "POST",
          .path = "/maze",
          .answer =
              [&](const Call& call) {
                return Answer(config, store, matches, call);
              },
          .pool = RoutePool::kPlay,
          .is_open = true};
}

}  // namespace botarena::server
