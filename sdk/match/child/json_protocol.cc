#include "sdk/match/child/json_protocol.h"

#include <fcntl.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <unistd.h>

#include <optional>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/child/descriptor.h"
#include "sdk/match/child/line_buffer.h"
#include "sdk/match/match_log.h"

namespace botarena {
namespace {

using google::protobuf::Message;

constexpr absl::string_view kReadyLine = "{\"ready\": true}\n";
// Far above a start that holds the largest level file.
constexpr size_t kMaxServedLineBytes = 16 * kMaxFileBytes;

// Protobuf 26 renamed the option.
void PrintZeros(auto& options) {
  if constexpr (requires { options.always_print_primitive_fields; }) {
    options.always_print_primitive_fields = true;
  } else {
    options.always_print_fields_with_no_presence = true;
  }
}

absl::string_view Trimmed(absl::string_view line) {
  return absl::StripAsciiWhitespace(absl::StripPrefix(line, "\uFEFF"));
}

// The error is the parser's own, which may run over several lines.
absl::Status ParseObject(absl::string_view text, Message& message) {
  if (!absl::StartsWith(text, "{")) return Invalid("it is not a JSON object");
  ARENA_RETURN_IF_ERROR(CheckJsonDepth(text));
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  options.case_insensitive_enum_parsing = true;
  const auto status = google::protobuf::util::JsonStringToMessage(
      std::string(text), &message, options);
  return status.ok() ? absl::OkStatus()
                     : Invalid(std::string(status.message()));
}

// The reason quotes the line; the details go to the bot's owner.
v1::Move Refusal(absl::string_view line, absl::string_view fault,
                 const absl::Status& details = absl::OkStatus()) {
  v1::Move move = Resign(absl::StrCat("the line ", Quoted(line), " ", fault,
                                      "; logs belong on standard error"),
                         v1::OUTCOME_ILLEGAL_MOVE);
  if (!details.ok()) {
    move.set_log(absl::StrCat("arena: cannot read ", Quoted(line), ": ",
                              details.message(), "\n"));
  }
  return move;
}

class JsonDialogue final : public Dialogue {
 public:
  explicit JsonDialogue(std::string game) : game_(std::move(game)) {}

  Reaction OnFrame(const v1::Frame& frame) override {
    frame_ = frame.number();
    return {.say = ToJsonLine(frame)};
  }

  Reaction OnLine(absl::string_view line) override {
    line = Trimmed(line);
    if (line.empty()) return {};
    return {.move = frame_ ? ReadMove(line) : ReadHandshake(line)};
  }

 private:
  v1::Move ReadHandshake(absl::string_view line) const {
    google::protobuf::Struct object;
    if (const absl::Status read = ParseObject(line, object); !read.ok()) {
      return Refusal(line, "is not {\"ready\": true}", read);
    }
    const auto resign = object.fields().find("resign");
    const bool resigns =
        resign != object.fields().end() && !resign->second.has_null_value();
    return resigns ? ReadMove(line) : v1::Move();
  }

  v1::Move ReadMove(absl::string_view line) const {
    v1::Move move;
    if (const absl::Status read = ParseObject(line, move); !read.ok()) {
      return Refusal(line, "is not a valid move", read);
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
            Within(absl::StrCat("line ", line_number_, " is not a ",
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
    ARENA_RETURN_IF_ERROR(arena.Write(ToJsonLine(move)));
    if (move.has_resign()) return absl::OkStatus();
  }
}

}  // namespace

std::string ToJsonLine(const Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  PrintZeros(options);
  std::string line;
  // It fails only on well-known types, which these messages do not hold.
  std::ignore =
      google::protobuf::util::MessageToJsonString(message, &line, options);
  line += '\n';
  return line;
}

absl::Status CheckJsonDepth(absl::string_view text) {
  constexpr int kDeepest = 32;
  int depth = 0;
  // That of the string we are in. Protobuf takes single ones too.
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote != 0) {
      if (c == '\\') ++i;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > kDeepest) {
      return Invalid("it is nested more than ", kDeepest, " deep");
    }
  }
  return absl::OkStatus();
}

std::unique_ptr<Dialogue> OpenJsonDialogue(std::string game) {
  return std::make_unique<JsonDialogue>(std::move(game));
}

absl::Status ServeJson(const BotFactory& make, int input_fd, int output_fd) {
  Connection arena(input_fd, output_fd);
  v1::Start start;
  ARENA_ASSIGN_OR_RETURN(const bool started, arena.Read(start));
  if (!started) return Invalid("the input ended before the match's Start");
  const std::unique_ptr<Bot> bot = make();
  if (const std::optional<v1::Move> resignation = bot->Begin(start)) {
    return arena.Write(ToJsonLine(*resignation));
  }
  ARENA_RETURN_IF_ERROR(arena.Write(kReadyLine));
  return AnswerFrames(*bot, arena);
}

absl::Status PlayAsChild(const BotFactory& make) {
  const int moves = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return ServeJson(make, STDIN_FILENO, moves);
}

}  // namespace botarena
