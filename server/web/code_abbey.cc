#include "server/web/code_abbey.h"

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/web/json.h"

namespace botarena::server {
namespace {

using Reply =
    std::vector<std::pair<std::string, std::variant<int, std::string>>>;

absl::StatusOr<Fields> ReadLines(absl::string_view body) {
  ARENA_ASSIGN_OR_RETURN(const auto lines, SplitLines(body));
  Fields fields;
  for (const absl::string_view line : lines) {
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const size_t colon = line.find(':');
    if (colon == absl::string_view::npos) {
      return Invalid(Quoted(line), " is not \"name: value\"");
    }
    ARENA_RETURN_IF_ERROR(
        AddField(line.substr(0, colon), line.substr(colon + 1), fields));
  }
  return fields;
}

// The body tells its own encoding, since curl calls them all forms.
absl::StatusOr<Fields> ReadFields(absl::string_view body, bool is_json) {
  if (is_json) {
    ARENA_ASSIGN_OR_RETURN(const auto object, ReadJsonObject(body));
    return FlatFields(object);
  }
  if (absl::StartsWith(body, "--")) {
    return Invalid("a multipart form is not read; use curl's -d, not -F");
  }
  return body.find(':') < body.find('=') ? ReadLines(body) : ReadForm(body);
}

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
                           Fields fields) {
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
    ARENA_ASSIGN_OR_RETURN(const Turn turn,
                           desk.Begin(token, account_id, ladder, {}));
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
  const absl::string_view body =
      absl::StripAsciiWhitespace(absl::StripPrefix(call.body, "\uFEFF"));
  const bool is_json = absl::StartsWith(body, "{") ||
                       absl::StartsWithIgnoreCase(
                           call.request.Header("content-type"), kJsonType);
  absl::StatusOr<Fields> fields = ReadFields(body, is_json);
  const absl::StatusOr<Reply> reply =
      fields.ok() ? Play(services, desk, *std::move(fields)) : fields.status();
  if (reply.ok()) return Encode(*reply, is_json);
  HttpResponse response =
      Encode({{"error", std::string(reply.status().message())}}, is_json);
  response.status = HttpStatusOf(reply.status());
  return response;
}

}  // namespace

Route CodeAbbeyRoute(Services& services, PracticeDesk& desk) {
  return {"POST", "/maze",
          [&](const Call& call) { return Answer(services, desk, call); },
          Lane::kPlay};
}

}  // namespace botarena::server
