// A child process that is spoken to in lines. It knows no protocol.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/process/descriptor.h"
#include "sdk/process/error_drain.h"
#include "sdk/process/line_buffer.h"

namespace botarena::child {

inline constexpr size_t kMaxLineBytes = 256 * 1024;
// The most input that waits for a child to read it.
inline constexpr size_t kMaxUnreadBytes = 16 * 1024 * 1024;

// The shortest extension of a deadline, so that the child has time to run.
inline constexpr Duration kShortestExtension = std::chrono::milliseconds(1);

// How to start a process.
struct Launch {
  // The program, which is looked for in PATH unless it has a slash, and its
  // arguments.
  std::vector<std::string> words;
  // The whole environment, as NAME=VALUE.
  std::vector<std::string> environment;
  // Makes standard output a pseudo-terminal, which is slower than a pipe.
  bool terminal = false;
  // The child gets these as descriptors 3, 4 and so on.
  std::vector<int> descriptors;
  // The working folder. Empty means this process's own.
  std::string folder;
  // While the child keeps answering within microseconds, Listen looks for its
  // line again and again before it sleeps, since waking costs more than that.
  bool awaits_eagerly = false;
};

// Used from one thread at a time. It never blocks past a deadline.
class Process {
 public:
  enum class Event {
    kLine,
    kDeadline,
    kStopped,
    // Reported only after all its lines.
    kExited,
    kClosedInput,
    kClosedOutput,
    // See longest_line and kMaxUnreadBytes.
    kLineTooLong,
    kInputUnread,
  };

  struct ListenResult {
    Event event;
    // With kLine. Valid until the next call of Listen.
    absl::string_view line;
  };

  struct Exit {
    int status = 0;
    // If it is not 0, there is no status.
    int signal = 0;

    bool succeeded() const { return status == 0 && signal == 0; }
    // Such as "exited with status 1".
    std::string Describe() const;
  };

  // The child leads a session of its own and inherits no other descriptor.
  // It is killed, with all that it started, by `stop` or by the destructor.
  static absl::StatusOr<std::unique_ptr<Process>> Spawn(const Launch& launch,
                                                        std::stop_token stop);
  ~Process();

  // What does not fit in the pipe is written during Listen.
  void Say(absl::string_view text);
  // The child finds the end of its input, after all that has been said.
  void CloseInput();
  void set_longest_line(size_t bytes) { longest_line_ = bytes; }
  size_t longest_line() const { return longest_line_; }
  // Reads what is waiting even if `deadline` has passed.
  ListenResult Listen(Instant deadline);

  // See ErrorDrain::Take.
  std::string TakeErrors() { return errors_->Take(); }
  bool HasReadAnyInput() const { return sent_bytes_ > BytesInPipe(); }
  bool HasUnreadInput() const {
    return BytesInPipe() > 0 || !unsent_.empty() || left_input_unread_;
  }
  // What has come from the child, and Listen has not given out.
  absl::string_view unheard_output() const { return lines_.rest(); }
  // Waits without reading. False if it still runs at `deadline`.
  bool AwaitExit(Instant deadline) const {
    return AwaitReadable(ended_, deadline);
  }
  // Only after kExited.
  Exit exit() const;

 private:
  Process() = default;

  // Of the child's input.
  size_t BytesInPipe() const;
  void Flush();
  // For when the child has closed its end.
  void DropInput();
  // False if there was nothing to read.
  bool ReadOutput();
  // True if there was something to read within moments.
  bool ReadEagerly();
  // Moves bytes both ways, after waiting until that is possible.
  void Exchange(Instant deadline);
  // Why no further line can be expected, once the child has had time to exit.
  std::optional<Event> ClosedPipe() const;

  pid_t pid_ = 0;
  Descriptor input_;
  Descriptor output_;
  Descriptor error_pipe_;
  Descriptor ended_;
  Channel lifeline_;
  bool exited_ = false;
  bool input_is_complete_ = false;
  bool left_input_unread_ = false;
  bool awaits_eagerly_ = false;
  // The waits to sleep through before the next eager one, and after its
  // failure.
  int sleeps_due_ = 0;
  int sleeps_after_failure_ = 1;
  size_t longest_line_ = kMaxLineBytes;
  // Those that the child has read, or still can.
  size_t sent_bytes_ = 0;
  std::string unsent_;
  LineBuffer lines_;
  std::optional<ErrorDrain> errors_;
  std::stop_token stop_;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

}  // namespace botarena::child
