#include "sdk/match/own_games/referee_program.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

using child::Process;

constexpr size_t kLongestLoggedLine = 1000;

// The error for a program that gave `event` where a line was due.
absl::Status DescribeSilence(const std::string& program, Process::Event event,
                             child::ProcessHost& host, Duration time) {
  if (event == Process::Event::kStopped) {
    return absl::UnavailableError("the match was interrupted");
  }
  const auto ended = [&](absl::string_view how) {
    return host.fault().ok()
               ? absl::AbortedError(absl::StrCat(program, " ", how))
               : host.fault();
  };
  if (const std::optional<v1::Move> verdict = host.Verdict()) {
    return ended(absl::StripPrefix(verdict->resign().reason(), "the program "));
  }
  switch (event) {
    case Process::Event::kDeadline:
      return absl::DeadlineExceededError(absl::StrCat(
          program, " did not answer within ", FormatDuration(time)));
    case Process::Event::kExited:
      return ended(host.Exit().Describe());
    case Process::Event::kLineTooLong:
      return Invalid(program, " printed a line of more than ",
                     kMaxRefereeLineBytes >> 20, " MiB");
    case Process::Event::kClosedOutput:
      return ended("closed its standard output");
    default:
      return ended("stopped reading its standard input");
  }
}

class LineRefereeProgram final : public RefereeProgram {
 public:
  LineRefereeProgram(const FolderRunner& runner,
                     const std::vector<std::string>& words, OpenProtocol open)
      : host_(runner(words, "", stop_.get_token())), open_(std::move(open)) {}
  ~LineRefereeProgram() override { host_->End(); }

  absl::StatusOr<RefereeMessage> Start(const v1::Setup& setup,
                                       const Patience& patience) override {
    if (process_ == nullptr) {
      ARENA_ASSIGN_OR_RETURN(process_,
                             WithContext("the referee", host_->Start()));
      process_->set_longest_line(kMaxRefereeLineBytes);
    }
    protocol_ = open_(setup);
    return Exchange(protocol_->OnStart(), patience);
  }

  absl::StatusOr<RefereeMessage> Answer(absl::Span<const SeatAnswer> answers,
                                        const Patience& patience) override {
    return Exchange(protocol_->OnAnswers(answers), patience);
  }

  std::string TakeLog() override {
    return (process_ != nullptr ? RepairUtf8(process_->TakeErrors()) : "") +
           std::exchange(last_words_, "");
  }

 private:
  absl::StatusOr<RefereeMessage> Exchange(RefereeProtocol::Reaction opening,
                                          const Patience& patience) {
    const std::stop_callback kill(patience.stop,
                                  [this] { stop_.request_stop(); });
    absl::StatusOr<RefereeMessage> message = Converse(opening, patience.time);
    if (!message.ok()) {
      last_words_.insert(0, LogLine("it was last sent", opening.say));
    }
    return message;
  }

  absl::StatusOr<RefereeMessage> Converse(RefereeProtocol::Reaction& opening,
                                          Duration time) {
    ARENA_RETURN_IF_ERROR(CheckNothingOutOfTurn());
    process_->Say(opening.say);
    if (opening.message) return *std::move(opening.message);
    const Instant deadline = SteadyNow() + time;
    for (size_t printed = 0; printed <= 2 * kMaxRefereeLineBytes;) {
      const auto [event, line] = process_->Listen(deadline);
      if (event != Process::Event::kLine) {
        if (event == Process::Event::kDeadline &&
            !process_->unheard_output().empty()) {
          return Invalid("the referee did not end its line within ",
                         FormatDuration(time),
                         "; print a newline after each message");
        }
        const absl::Status error =
            DescribeSilence("the referee", event, *host_, time);
        std::optional<RefereeMessage> last =
            absl::IsAborted(error) ? protocol_->OnExit() : std::nullopt;
        if (last) return *std::move(last);
        return error;
      }
      printed += line.size() + 1;
      absl::StatusOr<RefereeProtocol::Reaction> reaction =
          protocol_->OnLine(line);
      if (!reaction.ok()) {
        last_words_ = protocol_->log();
        if (last_words_.empty()) last_words_ = LogLine("it last printed", line);
        return reaction.status();
      }
      process_->Say(reaction->say);
      if (reaction->message) return *std::move(reaction->message);
    }
    return Invalid("the referee printed more than ",
                   2 * kMaxRefereeLineBytes >> 20,
                   " MiB without ending a message");
  }

  absl::Status CheckNothingOutOfTurn() {
    while (protocol_->is_strictly_in_turn() &&
           !process_->unheard_output().empty()) {
      const auto [event, line] = process_->Listen(Instant());
      if (event != Process::Event::kLine) break;
      if (absl::StripAsciiWhitespace(line).empty()) continue;
      last_words_ = LogLine("it last printed", line);
      return Invalid(
          "the referee printed it out of turn; print one line for each "
          "that is read, and logs on standard error");
    }
    return absl::OkStatus();
  }

  static std::string LogLine(absl::string_view what, absl::string_view line) {
    return absl::StrCat(
        "arena: ", what, " ",
        Printable(absl::StrReplaceAll(absl::StripAsciiWhitespace(line),
                                      {{"\n", "\\n"}}),
                  kLongestLoggedLine),
        "\n");
  }

  std::stop_source stop_;
  const std::shared_ptr<child::ProcessHost> host_;
  const OpenProtocol open_;
  Process* process_ = nullptr;
  std::unique_ptr<RefereeProtocol> protocol_;
  std::string last_words_;
};

}  // namespace

std::unique_ptr<RefereeProgram> LineReferee(
    const FolderRunner& runner, const std::vector<std::string>& words,
    OpenProtocol open) {
  return std::make_unique<LineRefereeProgram>(runner, words, std::move(open));
}

absl::StatusOr<ProgramOutput> RunToEnd(const std::string& name,
                                       const FolderRunner& runner,
                                       const std::vector<std::string>& words,
                                       absl::string_view input,
                                       const Patience& patience) {
  const std::shared_ptr<child::ProcessHost> host =
      runner(words, "", patience.stop);
  ARENA_ASSIGN_OR_RETURN(Process * process, WithContext(name, host->Start()));
  process->set_longest_line(kMaxRefereeLineBytes);
  process->Say(input);
  process->CloseInput();
  const Instant deadline = SteadyNow() + patience.time;
  std::string text;
  while (text.size() <= kMaxRefereeLineBytes) {
    const auto [event, line] = process->Listen(deadline);
    if (event == Process::Event::kLine) {
      absl::StrAppend(&text, line, "\n");
    } else if (event == Process::Event::kExited && !host->Verdict()) {
      ProgramOutput output = {RepairUtf8(text),
                              RepairUtf8(process->TakeErrors()), host->Exit()};
      ARENA_RETURN_IF_ERROR(host->fault());
      return output;
    } else {
      return DescribeSilence(name, event, *host, patience.time);
    }
  }
  return Invalid(name, " printed more than ", kMaxRefereeLineBytes >> 20,
                 " MiB");
}

}  // namespace botarena
