#include "server/web/code_abbey.h"

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/support/log.h"
#include "server/web/fields.h"
#include "server/web/json.h"

namespace botarena::server {
namespace {

using Reply =
    std::vector<std::pair<std::string, std::variant<int, std::string>>>;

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

absl::StatusOr<std::string> MappingLadder(const std::vector<Ladder>& ladders) {
  for (const Ladder& ladder : ladders) {
    if (ladder.setup.game() == "maze" &&
        ladder.setup.options().at("task") == "map") {
      return ladder.name;
    }
  }
  return absl::NotFoundError("this server has no ladder for mapping a maze");
}

Reply Describe(const Turn& turn) {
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

absl::StatusOr<Reply> Play(Services& services, PracticeDesk& desk,
                           const std::string& address, Fields fields) {
  const std::string& token = fields["token"];
  ARENA_ASSIGN_OR_RETURN(const int64_t account_id,
                         Authenticate(*services.store, token));
  if (!fields.contains("cmd")) {
    // Or a slip of the pen would throw the maze away.
    if (fields.size() > 1) {
      return Invalid("a move needs \"cmd\", and a new maze only \"token\"");
    }
    ARENA_ASSIGN_OR_RETURN(const std::string ladder,
                           MappingLadder(services.config.ladders));
    ARENA_ASSIGN_OR_RETURN(
        const Turn turn, desk.Begin(token, {address, account_id}, ladder, {}));
    return Describe(turn);
  }
  ARENA_ASSIGN_OR_RETURN(const v1::Move move,
                         MoveOf(fields["cmd"], fields["matrix"]));
  const absl::StatusOr<Turn> turn = desk.Play(token, move);
  if (absl::IsNotFound(turn.status())) {
    return absl::FailedPreconditionError(
        "no maze is being played; send the token alone to start one");
  }
  ARENA_RETURN_IF_ERROR(turn.status());
  return Describe(*turn);
}

HttpResponse Encode(const Reply& reply, bool as_json) {
  JsonObject object;
  std::string lines;
  for (const auto& [name, value] : reply) {
    if (const int* number = std::get_if<int>(&value)) {
      object.Number(name, *number);
      absl::StrAppend(&lines, name, ": ", *number, "\n");
    } else {
      object.Text(name, std::get<std::string>(value));
      absl::StrAppend(&lines, name, ": ", std::get<std::string>(value), "\n");
    }
  }
  if (as_json) return object.ToResponse();
  return {.type = kTextType, .body = Share(std::move(lines))};
}

HttpResponse Answer(Services& services, PracticeDesk& desk, const Call& call) {
  const Encoding encoding =
      EncodingOf(call.body, call.request.Header("content-type"));
  const bool is_json = encoding == Encoding::kJson;
  absl::StatusOr<Fields> fields = ReadFields(call.body, encoding);
  const absl::StatusOr<Reply> reply =
      fields.ok() ? Play(services, desk, call.address, *std::move(fields))
                  : fields.status();
  if (reply.ok()) return Encode(*reply, is_json);
  HttpResponse response =
      Encode({{"error", std::string(reply.status().message())}}, is_json);
  response.status = HttpStatusOf(reply.status());
  if (response.status == 500) LogIfFailed("answering /maze", reply.status());
  return response;
}

}  // namespace

Route CodeAbbeyRoute(Services& services, PracticeDesk& desk) {
  return {
      .method = "POST",
      .path = "/maze",
      .answer = [&](const Call& call) { return Answer(services, desk, call); },
      .lane = Lane::kPlay,
      .is_open = true};
}

}  // namespace botarena::server
