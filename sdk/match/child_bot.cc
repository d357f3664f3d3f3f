#include "sdk/match/child_bot.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "sdk/base/proto_json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/catalog.h"
#include "sdk/match/early_failure.h"
#include "sdk/match/json_protocol.h"
#include "sdk/match/match_log.h"
#include "sdk/match/process_host.h"
#include "sdk/process/process.h"
#include "sdk/process/program.h"
#include "sdk/process/shell_words.h"

namespace botarena {
namespace {

using child::Process;

constexpr Duration kTimeToSpare = std::chrono::milliseconds(250);
constexpr Duration kLongestSilence = std::chrono::seconds(10);

std::vector<std::string> ProtocolNames(const Game& game) {
  std::vector<std::string> names = {kJsonProtocol};
  for (const TextProtocol& protocol : game.facts().protocols) {
    names.push_back(protocol.name);
  }
  return names;
}

bool HasProtocol(const Game& game, const std::string& protocol) {
  return std::ranges::count(ProtocolNames(game), protocol) > 0;
}

absl::Status NoSuchProtocol(const Game& game, const std::string& protocol) {
  for (const Game* other : AllGames()) {
    if (!HasProtocol(*other, protocol)) continue;
    return Invalid(protocol, " is a protocol of ", other->facts().name, "; ",
                   game.facts().name, " has ",
                   absl::StrJoin(ProtocolNames(game), " and "));
  }
  return UnknownName("protocol", protocol, ProtocolNames(game));
}

// Removes a leading "WORD:" and returns the word in lower case.
std::optional<std::string> ConsumeProtocol(absl::string_view& spec) {
  const size_t length =
      std::ranges::find_if_not(spec, absl::ascii_isalnum) - spec.begin();
  if (length == 0 || !absl::StartsWith(spec.substr(length), ":")) {
    return std::nullopt;
  }
  std::string protocol = absl::AsciiStrToLower(spec.substr(0, length));
  spec.remove_prefix(length + 1);
  return protocol;
}

// The time for one answer; none without a clock.
using Budget = std::optional<Duration>;

// Clamped, since the number may come from a server and be anything.
Duration FromMilliseconds(double milliseconds) {
  constexpr double kOneDay = 24 * 60 * 60 * 1000;
  return std::chrono::ceil<Duration>(std::chrono::duration<double, std::milli>(
      milliseconds > 0 ? std::min(milliseconds, kOneDay) : 0));
}

Budget BudgetFor(const v1::Start& start) {
  if (IsOff(start.clock())) return std::nullopt;
  return FromMilliseconds(start.clock().ready_ms());
}

Budget BudgetFor(const v1::Frame& frame) {
  if (!frame.has_time_left_ms()) return std::nullopt;
  return FromMilliseconds(frame.time_left_ms() + frame.bank_ms());
}

v1::Move Failure(v1::Outcome outcome, const auto&... what_it_did) {
  return Resign(absl::StrCat("the program ", what_it_did...), outcome);
}

class ChildBot final : public Bot {
 public:
  ChildBot(std::shared_ptr<child::ProcessHost> host, const Game& game,
           std::string protocol, Budget without_clock, size_t log_bytes)
      : host_(std::move(host)),
        game_(game),
        protocol_(std::move(protocol)),
        without_clock_(without_clock),
        log_bytes_(log_bytes) {}
  ~ChildBot() override { host_->End(); }

  bool has_handshake() const override { return protocol_ == kJsonProtocol; }

  absl::Status host_fault() const override { return host_->fault(); }

  std::optional<v1::Move> Begin(const v1::Start& start) override {
    options_ = {start.options().begin(), start.options().end()};
    if (const absl::Status opened = Open(start); !opened.ok()) {
      return FinishMove(
          Resign(std::string(opened.message()), v1::OUTCOME_CRASHED));
    }
    if (!has_handshake()) return std::nullopt;
    v1::Move answer =
        AskForMove({.say = ToJsonText(start) + "\n"}, BudgetFor(start));
    // What a ready program has logged so far goes with its first move.
    if (!answer.has_resign()) return std::nullopt;
    return FinishMove(std::move(answer));
  }

  v1::Move Play(const v1::Frame& frame) override {
    if (process_ == nullptr) {
      return Failure(v1::OUTCOME_CRASHED, "is not running");
    }
    ++frames_;
    const std::string note = NoteSurplus();
    v1::Move move =
        AskForMove(line_protocol_->OnFrame(frame), BudgetFor(frame));
    if (!note.empty()) move.mutable_log()->append(note);
    return FinishMove(std::move(move));
  }

 private:
  absl::Status Open(const v1::Start& start) {
    ARENA_ASSIGN_OR_RETURN(line_protocol_, OpenLineProtocol(start));
    ARENA_ASSIGN_OR_RETURN(process_, host_->Start());
    return absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<LineProtocol>> OpenLineProtocol(
      const v1::Start& start) const {
    const GameFacts& facts = game_.facts();
    if (has_handshake()) return OpenJsonProtocol(facts.field);
    for (const TextProtocol& protocol : facts.protocols) {
      if (protocol.name == protocol_) return protocol.open(start);
    }
    return NoSuchProtocol(game_, protocol_);
  }

  // Empty, except the first time that the program has printed too much.
  std::string NoteSurplus() {
    const absl::string_view output = process_->unheard_output();
    if (has_noted_surplus_ || !line_protocol_->IsSurplus(output)) return "";
    has_noted_surplus_ = true;
    return absl::StrCat(
        kNotePrefix, "the program printed more lines than its turn takes, so ",
        Quoted(output.substr(0, output.find('\n'))),
        " is read as part of its next answer\n");
  }

  v1::Move AskForMove(LineProtocol::Reaction opening, Budget budget) {
    process_->Say(opening.say);
    if (opening.move) return *std::move(opening.move);
    if (opening.ends_input) process_->CloseInput();
    host_->BeginTurn();
    v1::Move move = AwaitMove(budget ? budget : without_clock_);
    host_->EndTurn();
    return move;
  }

  // Waits for the program, extending the deadline by the host's lag.
  Process::ListenResult Listen(Instant deadline) {
    Process::ListenResult result = process_->Listen(deadline);
    while (result.event == Process::Event::kDeadline) {
      // Taken first, because asking for the lag takes time too.
      const Instant now = SteadyNow();
      const Instant extended = deadline + host_->Lag();
      if (extended <= now) break;
      result = process_->Listen(
          std::max(extended, SteadyNow() + child::kShortestExtension));
    }
    return result;
  }

  // Passes lines both ways until the protocol has a move.
  v1::Move AwaitMove(Budget budget) {
    std::optional<v1::Move> if_silent = line_protocol_->OnSilence();
    if (if_silent) {
      if_silent->set_log(absl::StrCat(kNotePrefix, kSilenceNote, "\n"));
      budget = budget.value_or(kLongestSilence);
    }
    // That move must still reach the referee in time.
    if (budget && if_silent) *budget -= std::min(*budget / 2, kTimeToSpare);
    const Instant deadline = budget ? SteadyNow() + *budget : kNever;
    for (size_t printed = 0; printed <= kMaxOutputBytesPerFrame;) {
      const auto [event, line] = Listen(deadline);
      if (event == Process::Event::kDeadline && if_silent) return *if_silent;
      if (event != Process::Event::kLine) {
        return ResignationFor(event, budget, printed > 0);
      }
      printed += line.size() + 1;
      LineProtocol::Reaction reaction = line_protocol_->OnLine(line);
      process_->Say(reaction.say);
      if (reaction.move) return *std::move(reaction.move);
    }
    return if_silent.value_or(
        Failure(v1::OUTCOME_ILLEGAL_MOVE, "printed more than ",
                kMaxOutputBytesPerFrame, " bytes without moving"));
  }

  v1::Move ResignationFor(Process::Event event, Budget budget, bool printed) {
    if (std::optional<v1::Move> verdict = host_->Verdict()) return *verdict;
    switch (event) {
      case Process::Event::kDeadline:
        return TimedOut(*budget, printed);
      case Process::Event::kExited:
        return Exited(host_->Exit());
      case Process::Event::kClosedInput:
        return Failure(v1::OUTCOME_CRASHED, "closed its standard input");
      case Process::Event::kClosedOutput:
        return Failure(v1::OUTCOME_CRASHED, "closed its standard output");
      case Process::Event::kLineTooLong:
        return Failure(v1::OUTCOME_ILLEGAL_MOVE, "printed a line of more than ",
                       child::kMaxLineBytes, " bytes");
      case Process::Event::kInputUnread:
        return Failure(v1::OUTCOME_ILLEGAL_MOVE, "left more than ",
                       child::kMaxUnreadBytes, " bytes of its input unread");
      default:
        return Resign("the match was interrupted");
    }
  }

  v1::Move TimedOut(Duration budget, bool printed) const {
    const char* clue =
        !process_->unheard_output().empty() ? "; its last line has no newline"
        : process_->HasUnreadInput()        ? "; it has not read its input"
        : printed ? "; what it printed is no whole answer"
                  : "";
    return Failure(
        v1::OUTCOME_TIMEOUT, frames_ == 0 ? "was not ready" : "did not move",
        " within ",
        FormatDuration(std::chrono::round<std::chrono::milliseconds>(budget)),
        clue);
  }

  v1::Move Exited(Process::Exit exit) {
    if (exit.succeeded()) {
      if (std::optional<v1::Move> move = line_protocol_->OnExit()) return *move;
    }
    return Failure(v1::OUTCOME_CRASHED, exit.Describe());
  }

  // Attaches the log, and ends the process if the move resigns.
  v1::Move FinishMove(v1::Move move) {
    // The drawings come first, since it is the end that is kept.
    const std::string log = process_ == nullptr
                                ? move.log()
                                : line_protocol_->TakeDrawings() +
                                      process_->TakeErrors() + move.log();
    if (!log.empty()) move.set_log(TrimLog(log, log_bytes_));
    if (!move.has_resign()) return move;
    if (process_ != nullptr && frames_ <= 1) {
      *move.mutable_resign()->mutable_reason() +=
          ExplainEarlyFailure({.game = game_,
                               .protocol = protocol_,
                               .options = options_,
                               .outcome = move.resign().outcome(),
                               .has_read_input = process_->HasReadAnyInput(),
                               .was_ready = frames_ > 0,
                               .log = move.log()},
                              *host_);
    }
    process_ = nullptr;
    host_->End();
    return move;
  }

  std::shared_ptr<child::ProcessHost> host_;
  const Game& game_;
  std::string protocol_;
  Budget without_clock_;
  size_t log_bytes_;
  OptionValues options_;
  std::unique_ptr<LineProtocol> line_protocol_;
  Process* process_ = nullptr;
  // Frames that Play has been given.
  int frames_ = 0;
  bool has_noted_surplus_ = false;
};

}  // namespace

absl::StatusOr<BotCommand> SplitBotCommand(const Game& game,
                                           absl::string_view spec) {
  BotCommand command = {game.facts().default_protocol};
  spec = absl::StripLeadingAsciiWhitespace(spec);
  if (std::optional<std::string> protocol = ConsumeProtocol(spec)) {
    if (!HasProtocol(game, *protocol)) return NoSuchProtocol(game, *protocol);
    command.protocol = *std::move(protocol);
  }
  ARENA_ASSIGN_OR_RETURN(command.words, child::SplitWords(spec));
  if (command.words.empty()) return Invalid("the bot's command is empty");
  return command;
}

absl::StatusOr<BotCommand> ParseBotCommand(const Game& game,
                                           absl::string_view spec) {
  ARENA_ASSIGN_OR_RETURN(BotCommand command, SplitBotCommand(game, spec));
  ARENA_RETURN_IF_ERROR(child::FindProgram(command.words[0]).status());
  return command;
}

std::string AnnouncedProtocol(const std::string& protocol) {
  return protocol == kJsonProtocol || protocol == kTextProtocol ? protocol : "";
}

BotFactory ChildBots(const Game& game, BotCommand command,
                     std::stop_token stop) {
  return [&game, protocol = command.protocol, stop = std::move(stop),
          launch = child::PlanLaunch(std::move(command.words),
                                     AnnouncedProtocol(command.protocol),
                                     command.folder)] {
    return std::make_unique<ChildBot>(
        std::make_shared<child::LocalProcessHost>(launch, stop), game, protocol,
        std::nullopt, kLocalLogLimits.per_frame);
  };
}

std::unique_ptr<Bot> ChildBotIn(std::shared_ptr<child::ProcessHost> host,
                                const Game& game, std::string protocol,
                                std::optional<Duration> without_clock) {
  return std::make_unique<ChildBot>(std::move(host), game, std::move(protocol),
                                    without_clock, kMaxLogBytesPerFrame);
}

}  // namespace botarena
