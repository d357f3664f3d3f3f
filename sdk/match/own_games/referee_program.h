// One running referee, whose calls block until it has answered.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "sdk/match/own_games/referee_protocol.h"
#include "sdk/match/process_host.h"

namespace botarena {

// Makes the host of one run of a program in a game's folder. `protocol` is for
// ARENA_PROTOCOL, and `stop` kills the program. Called from any thread.
using FolderRunner = std::function<std::shared_ptr<child::ProcessHost>(
    const std::vector<std::string>& words, const std::string& protocol,
    std::stop_token stop)>;

// How long to wait for a referee's next message.
struct Patience {
  Duration time;
  // Ends the referee.
  std::stop_token stop;
};

// Used from one thread at a time. The code of an error says whose it is:
//
//   Unavailable         the host failed, or the wait was stopped
//   DeadlineExceeded    the referee took too long
//   Aborted             it ended
//   InvalidArgument     it printed something wrong
//   FailedPrecondition  it fails whatever the answers are
//
// After an error, only TakeLog may be called.
class RefereeProgram {
 public:
  virtual ~RefereeProgram() = default;

  // Begins a match. It may be called again once that has ended.
  virtual absl::StatusOr<RefereeMessage> Start(const v1::Setup& setup,
                                               const Patience& patience) = 0;
  virtual absl::StatusOr<RefereeMessage> Answer(
      absl::Span<const SeatAnswer> answers, const Patience& patience) = 0;
  // The end of its standard error and, after an error, the last lines each way.
  virtual std::string TakeLog() = 0;
};

using OpenProtocol =
    std::function<std::unique_ptr<RefereeProtocol>(const v1::Setup&)>;

// A referee that is one process, and is spoken to in lines.
std::unique_ptr<RefereeProgram> LineReferee(
    const FolderRunner& runner, const std::vector<std::string>& words,
    OpenProtocol open);

struct ProgramOutput {
  // Its standard output, and the end of its standard error.
  std::string text;
  std::string log;
  child::Process::Exit exit;
};

// Runs a program that reads all of `input`, prints and exits. `name`, such as
// "the scorer", is for errors, whose codes are those of a RefereeProgram.
absl::StatusOr<ProgramOutput> RunToEnd(const std::string& name,
                                       const FolderRunner& runner,
                                       const std::vector<std::string>& words,
                                       absl::string_view input,
                                       const Patience& patience);

}  // namespace botarena
