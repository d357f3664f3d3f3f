#include "sdk/process/descriptor.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "absl/strings/str_cat.h"
#include "sdk/base/files.h"

namespace botarena::child {
namespace {

// All that a pipe holds by default.
constexpr size_t kReadBytes = 64 * 1024;

// How many QuietPipes this thread has.
thread_local int quiet_depth = 0;

sigset_t BrokenPipe() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  return signals;
}

timespec TimeUntil(Instant deadline) {
  const auto left = std::max(deadline - SteadyNow(), Duration(0)).count();
  return {.tv_sec = left / 1'000'000, .tv_nsec = left % 1'000'000 * 1000};
}

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) close(fd_);
}

absl::StatusOr<Channel> OpenPipe() {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return SystemError("open a pipe");
  return Channel{Descriptor(ends[0]), Descriptor(ends[1])};
}

absl::StatusOr<Channel> OpenTerminal() {
  constexpr int kFlags = O_RDWR | O_NOCTTY | O_CLOEXEC;
  Channel channel = {.reader = Descriptor(posix_openpt(kFlags))};
  if (channel.reader.is_open() && unlockpt(channel.reader.get()) == 0) {
    channel.writer =
        Descriptor(ioctl(channel.reader.get(), TIOCGPTPEER, kFlags));
  }
  termios settings;
  if (tcgetattr(channel.writer.get(), &settings) != 0) {
    return SystemError("open a pseudo-terminal");
  }
  cfmakeraw(&settings);
  tcsetattr(channel.writer.get(), TCSANOW, &settings);
  return channel;
}

void SetNonBlocking(const Descriptor& descriptor) {
  fcntl(descriptor.get(), F_SETFL, O_NONBLOCK);
}

absl::Status SystemError(absl::string_view what) {
  return absl::UnavailableError(
      absl::StrCat("cannot ", what, ": ", DescribeErrno(errno)));
}

QuietPipes::QuietPipes() {
  if (quiet_depth++ > 0) return;
  const sigset_t broken_pipe = BrokenPipe();
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before_);
}

QuietPipes::~QuietPipes() {
  if (--quiet_depth == 0) pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

ssize_t WriteQuietly(int fd, absl::string_view bytes) {
  const QuietPipes quiet;
  const ssize_t written =
      TEMP_FAILURE_RETRY(write(fd, bytes.data(), bytes.size()));
  const int error = errno;
  // A write that is cut short by the reader's leaving raises the signal too.
  if (written != std::ssize(bytes)) {
    constexpr timespec kAtOnce = {};
    const sigset_t broken_pipe = BrokenPipe();
    sigtimedwait(&broken_pipe, nullptr, &kAtOnce);
  }
  errno = error;
  return written;
}

ReadResult ReadSome(int fd, std::string& bytes) {
  char buffer[kReadBytes];
  const ssize_t count = TEMP_FAILURE_RETRY(read(fd, buffer, sizeof buffer));
  if (count < 0 && errno == EAGAIN) return ReadResult::kNothingYet;
  // A pseudo-terminal ends with an error where a pipe ends with 0.
  if (count <= 0) return ReadResult::kEnd;
  bytes.append(buffer, count);
  return ReadResult::kSome;
}

bool PollUntil(absl::Span<pollfd> watched, Instant deadline) {
  while (true) {
    const timespec left = TimeUntil(deadline);
    const int ready = ppoll(watched.data(), watched.size(),
                            deadline == kNever ? nullptr : &left, nullptr);
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

bool AwaitReadable(const Descriptor& descriptor, Instant deadline) {
  pollfd watched[] = {{descriptor.get(), POLLIN}};
  return PollUntil(watched, deadline);
}

}  // namespace botarena::child
