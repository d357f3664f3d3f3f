#include "sdk/match/json_protocol.h"

#include <fcntl.h>
#include <google/protobuf/struct.pb.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/base/proto_json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/match_log.h"
#include "sdk/process/descriptor.h"
#include "sdk/process/line_buffer.h"

namespace botarena {
namespace {

using google::protobuf::Message;

constexpr absl::string_view kReadyLine = "{\"ready\": true}\n";
// Far above a start that holds the largest level file.
constexpr size_t kMaxServedLineBytes = 16 * kMaxFileBytes;

absl::string_view Trimmed(absl::string_view line) {
  return absl::StripAsciiWhitespace(WithoutBom(line));
}

absl::Status ParseObject(absl::string_view text, Message& message) {
  return ParseJsonObject(text, UnknownFields::kIgnore, message);
}

// The reason quotes the line; the details go to the bot's owner.
v1::Move Refusal(absl::string_view line, absl::string_view fault,
                 const absl::Status& details = absl::OkStatus()) {
  v1::Move move = Resign(
      absl::StrCat(
          "the line ", Quoted(line), " ", fault,
          absl::StartsWith(line, "{") ? "" : "; logs belong on standard error"),
      v1::OUTCOME_ILLEGAL_MOVE);
  if (!details.ok()) {
    move.set_log(absl::StrCat(kNotePrefix, "cannot read ", Quoted(line), ": ",
                              details.message(), "\n"));
  }
  return move;
}

class JsonLineProtocol final : public LineProtocol {
 public:
  explicit JsonLineProtocol(std::string game) : game_(std::move(game)) {}

  Reaction OnFrame(const v1::Frame& frame) override {
    frame_ = frame.number();
    return {.say = ToJsonText(frame) + "\n"};
  }

  Reaction OnLine(absl::string_view line) override {
    line = Trimmed(line);
    if (line.empty()) return {};
    return {.move = frame_ ? ReadMove(line) : ReadHandshake(line)};
  }

  bool IsSurplus(absl::string_view output) const override {
    return !Trimmed(output).empty();
  }

 private:
  v1::Move ReadHandshake(absl::string_view line) {
    google::protobuf::Struct object;
    if (const absl::Status read = ParseObject(line, object); !read.ok()) {
      return Refusal(line, "is not {\"ready\": true}", read);
    }
    const auto resign = object.fields().find("resign");
    const bool resigns =
        resign != object.fields().end() && !resign->second.has_null_value();
    return resigns ? ReadMove(line) : v1::Move();
  }

  // The first field or name that is passed over gets a note in the log.
  absl::Status ParseMove(absl::string_view line, v1::Move& move) {
    if (has_noted_unknown_) return ParseObject(line, move);
    const absl::Status strict =
        ParseJsonObject(line, UnknownFields::kRefuse, move);
    if (strict.ok()) return strict;
    move.Clear();
    ARENA_RETURN_IF_ERROR(ParseObject(line, move));
    has_noted_unknown_ = true;
    absl::StrAppend(
        move.mutable_log(), kNotePrefix, "part of the move ", Quoted(line),
        " is unknown, and is ignored: ", Printable(strict.message()), "\n");
    return absl::OkStatus();
  }

  v1::Move ReadMove(absl::string_view line) {
    v1::Move move;
    if (const absl::Status read = ParseMove(line, move); !read.ok()) {
      google::protobuf::Struct object;
      return Refusal(line,
                     ParseObject(line, object).ok()
                         ? "has a value that does not fit its field"
                         : "is not a valid move",
                     read);
    }
    if (move.has_resign()) return move;
    const auto* field =
        v1::Move::descriptor()->FindFieldByNumber(move.game_case());
    if (field == nullptr || field->name() != game_) {
      return Refusal(line, absl::StrCat("has no move under \"", game_, "\""));
    }
    if (move.frame() != 0 && move.frame() != frame_) {
      return Resign(absl::StrCat("the line ", Quoted(line), " answers frame ",
                                 move.frame(), " instead of frame ", *frame_),
                    v1::OUTCOME_ILLEGAL_MOVE);
    }
    return move;
  }

  std::string game_;
  // Empty during the handshake.
  std::optional<int> frame_;
  bool has_noted_unknown_ = false;
};

// The bot's end of the two pipes.
class Connection {
 public:
  Connection(int input_fd, int output_fd)
      : input_fd_(input_fd), output_fd_(output_fd) {}

  // False at the end of the input.
  absl::StatusOr<bool> Read(Message& message) {
    while (true) {
      if (const std::optional<absl::string_view> line = lines_.Next()) {
        ++line_number_;
        if (Trimmed(*line).empty()) continue;
        ARENA_RETURN_IF_ERROR(
            WithContext(absl::StrCat("line ", line_number_, " is not a ",
                                     message.GetDescriptor()->name()),
                        ParseObject(Trimmed(*line), message)));
        return true;
      }
      if (ended_) return false;
      if (lines_.size() > kMaxServedLineBytes) {
        return Invalid("line ", line_number_ + 1, " is longer than ",
                       kMaxServedLineBytes, " bytes");
      }
      ended_ = lines_.Fill(input_fd_) != child::ReadResult::kSome;
    }
  }

  absl::Status Write(absl::string_view line) const {
    while (!line.empty()) {
      const ssize_t written = child::WriteQuietly(output_fd_, line);
      if (written < 0) return child::SystemError("write to the arena");
      line.remove_prefix(written);
    }
    return absl::OkStatus();
  }

 private:
  int input_fd_;
  int output_fd_;
  child::LineBuffer lines_;
  int line_number_ = 0;
  bool ended_ = false;
};

absl::Status AnswerFrames(Bot& bot, Connection& arena) {
  while (true) {
    v1::Frame frame;
    ARENA_ASSIGN_OR_RETURN(const bool more, arena.Read(frame));
    if (!more) return absl::OkStatus();
    v1::Move move = bot.Play(frame);
    move.set_seat_id(frame.seat_id());
    move.set_frame(frame.number());
    if (!move.log().empty()) move.set_log(TrimLog(move.log()));
    ARENA_RETURN_IF_ERROR(arena.Write(ToJsonText(move) + "\n"));
    if (move.has_resign()) return absl::OkStatus();
  }
}

}  // namespace

std::unique_ptr<LineProtocol> OpenJsonProtocol(std::string game) {
  return std::make_unique<JsonLineProtocol>(std::move(game));
}

absl::Status ServeJson(const BotFactory& make, int input_fd, int output_fd) {
  Connection arena(input_fd, output_fd);
  v1::Start start;
  ARENA_ASSIGN_OR_RETURN(const bool started, arena.Read(start));
  if (!started) return Invalid("the input ended before the match's Start");
  const std::unique_ptr<Bot> bot = make();
  if (const std::optional<v1::Move> resignation = bot->Begin(start)) {
    return arena.Write(ToJsonText(*resignation) + "\n");
  }
  ARENA_RETURN_IF_ERROR(arena.Write(kReadyLine));
  return AnswerFrames(*bot, arena);
}

absl::Status PlayAsChild(const BotFactory& make) {
  if (const char* protocol = std::getenv("ARENA_PROTOCOL");
      protocol != nullptr && protocol == absl::string_view(kTextProtocol)) {
    return Invalid(
        "a bot made with the SDK speaks json, not text; write "
        "json:COMMAND, or submit it with --protocol json");
  }
  const int moves = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return ServeJson(make, STDIN_FILENO, moves);
}

}  // namespace botarena
