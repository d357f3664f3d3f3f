// File descriptors that close themselves, and safe ways to use them.
#pragma once

#include <poll.h>
#include <sys/types.h>

#include <csignal>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "sdk/base/clock.h"

namespace botarena::child {

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  // Negative once closed, which poll() ignores.
  int get() const { return fd_; }
  bool is_open() const { return fd_ >= 0; }
  void Close() { *this = Descriptor(); }

 private:
  int fd_ = -1;
};

// Both ends close on exec.
struct Channel {
  Descriptor reader;
  Descriptor writer;
};

absl::StatusOr<Channel> OpenPipe();
// A pseudo-terminal that passes bytes unchanged. The writer is the terminal.
absl::StatusOr<Channel> OpenTerminal();

void SetNonBlocking(const Descriptor& descriptor);

// The error for `errno`, after failing to do `what`.
absl::Status SystemError(absl::string_view what);

// As write(), but a closed pipe gives EPIPE without raising SIGPIPE.
ssize_t WriteQuietly(int fd, absl::string_view bytes);

// Holds SIGPIPE back from this thread while it lives. That spares each
// WriteQuietly two of its three system calls.
class QuietPipes {
 public:
  QuietPipes();
  QuietPipes(const QuietPipes&) = delete;
  ~QuietPipes();

 private:
  sigset_t before_;
};

enum class ReadResult { kSome, kNothingYet, kEnd };
// Appends what one read() gives to `bytes`.
ReadResult ReadSome(int fd, std::string& bytes);

// As poll(). False if nothing happened by `deadline`, which may be kNever.
bool PollUntil(absl::Span<pollfd> watched, Instant deadline);
bool AwaitReadable(const Descriptor& descriptor, Instant deadline);

}  // namespace botarena::child
