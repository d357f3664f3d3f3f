#include "sdk/process/process.h"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <mutex>
#include <utility>

#include "sdk/base/status.h"
#include "sdk/process/process_tree.h"

namespace botarena::child {
namespace {

// A process closes its pipes just before it exits. The exit status says more,
// so Listen waits this long for it.
constexpr Duration kTimeToExit = std::chrono::milliseconds(500);

// A wait that ends within this is not worth sleeping for.
constexpr Duration kShortWait = std::chrono::microseconds(100);
constexpr int kMostSleeps = 1024;

// A child takes six descriptors, so the usual 1,024 would not go far.
void RaiseDescriptorLimit() {
  constexpr rlim_t kWanted = 16 * 1024;
  rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min(kWanted, limit.rlim_max));
  setrlimit(RLIMIT_NOFILE, &limit);
}

absl::StatusOr<Channel> OpenOutput(bool terminal) {
  if (terminal) {
    // Without one, a pipe still serves every program that flushes.
    if (absl::StatusOr<Channel> opened = OpenTerminal(); opened.ok()) {
      return opened;
    }
  }
  return OpenPipe();
}

std::vector<char*> Pointers(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (const std::string& text : strings) {
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

absl::StatusOr<pid_t> SpawnWith(const Launch& launch, int input, int output,
                                int errors) {
  // Copied out of the way, so that placing one never overwrites another.
  const int end =
      STDERR_FILENO + 1 + static_cast<int>(launch.descriptors.size());
  std::vector<Descriptor> copies;
  for (const int fd : launch.descriptors) {
    if (!copies.emplace_back(fcntl(fd, F_DUPFD_CLOEXEC, end)).is_open()) {
      return SystemError("start the program");
    }
  }

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, errors, STDERR_FILENO);
  for (int place = STDERR_FILENO; const Descriptor& copy : copies) {
    posix_spawn_file_actions_adddup2(&files, copy.get(), ++place);
  }
  posix_spawn_file_actions_addclosefrom_np(&files, end);
  if (!launch.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&files, launch.folder.c_str());
  }

  // Signals that this process blocks or ignores would stay so in the child.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID |
                                            POSIX_SPAWN_SETSIGMASK |
                                            POSIX_SPAWN_SETSIGDEF);

  pid_t pid;
  const int error = posix_spawnp(&pid, launch.words[0].c_str(), &files,
                                 &attributes, Pointers(launch.words).data(),
                                 Pointers(launch.environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) return pid;
  errno = error;
  return SystemError("start the program");
}

}  // namespace

std::string Process::Exit::Describe() const {
  if (signal == 0) return absl::StrCat("exited with status ", status);
  const char* meaning = sigdescr_np(signal);
  return absl::StrCat("was killed by signal ", signal, " (",
                      meaning != nullptr ? meaning : "unknown", ")");
}

absl::StatusOr<std::unique_ptr<Process>> Process::Spawn(const Launch& launch,
                                                        std::stop_token stop) {
  if (launch.words.empty()) return Invalid("the command is empty");
  static std::once_flag once;
  std::call_once(once, RaiseDescriptorLimit);

  std::unique_ptr<Process> process(new Process());
  ARENA_ASSIGN_OR_RETURN(Channel input, OpenPipe());
  ARENA_ASSIGN_OR_RETURN(Channel output, OpenOutput(launch.terminal));
  ARENA_ASSIGN_OR_RETURN(Channel errors, OpenPipe());
  ARENA_ASSIGN_OR_RETURN(process->lifeline_, OpenPipe());
  ARENA_ASSIGN_OR_RETURN(
      process->pid_, SpawnWith(launch, input.reader.get(), output.writer.get(),
                               errors.writer.get()));
  TieToLifeline(process->pid_, process->lifeline_);
  errors.writer.Close();
  process->input_ = std::move(input.writer);
  process->output_ = std::move(output.reader);
  process->error_pipe_ = std::move(errors.reader);
  process->ended_ = WatchProcess(process->pid_);
  if (!process->ended_.is_open()) return SystemError("watch the program");

  SetNonBlocking(process->input_);
  SetNonBlocking(process->output_);
  SetNonBlocking(process->error_pipe_);
  process->errors_.emplace(process->error_pipe_, process->ended_);
  process->awaits_eagerly_ = launch.awaits_eagerly;
  process->stop_ = stop;
  // The child's death is also what wakes Listen.
  process->on_stop_.emplace(std::move(stop), [own = process.get()] {
    KillProcessTree(own->pid_, own->error_pipe_);
  });
  return process;
}

Process::~Process() {
  if (pid_ == 0) return;
  on_stop_.reset();
  KillProcessTree(pid_, error_pipe_);
  // Reaped last, so that its number cannot be reused during the kill.
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
}

void Process::Say(absl::string_view text) {
  if (text.empty() || !input_.is_open()) return;
  const bool pipe_is_full = !unsent_.empty();
  unsent_.append(text.data(), text.size());
  if (!pipe_is_full) Flush();
}

void Process::CloseInput() {
  input_is_complete_ = true;
  if (unsent_.empty()) input_.Close();
}

Process::ListenResult Process::Listen(Instant deadline) {
  Instant give_up = deadline;
  // Whether the pipes have been looked at since `give_up`.
  bool has_looked = false;
  while (!stop_.stop_requested()) {
    if (unsent_.size() > kMaxUnreadBytes) return {Event::kInputUnread};
    const std::optional<absl::string_view> line = lines_.Next();
    if ((line ? line->size() : lines_.size()) > longest_line_) {
      return {Event::kLineTooLong};
    }
    if (line) return {Event::kLine, *line};
    if (exited_ && !output_.is_open()) return {Event::kExited};

    const Instant now = SteadyNow();
    const std::optional<Event> closed = ClosedPipe();
    if (now > give_up && std::exchange(has_looked, true)) {
      return {closed.value_or(Event::kDeadline)};
    }
    if (closed) give_up = std::min(give_up, now + kTimeToExit);
    if (!ReadEagerly()) Exchange(give_up);
  }
  return {Event::kStopped};
}

size_t Process::BytesInPipe() const {
  int bytes = 0;
  ioctl(input_.get(), FIONREAD, &bytes);
  return bytes;
}

Process::Exit Process::exit() const {
  siginfo_t info = {};
  waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT);
  if (info.si_code == CLD_EXITED) return {.status = info.si_status};
  return {.signal = info.si_status};
}

void Process::Flush() {
  const ssize_t written = WriteQuietly(input_.get(), unsent_);
  if (written >= 0) {
    unsent_.erase(0, written);
    sent_bytes_ += written;
    if (input_is_complete_) CloseInput();
  } else if (errno != EAGAIN) {
    DropInput();
  }
}

void Process::DropInput() {
  left_input_unread_ = HasUnreadInput();
  sent_bytes_ -= BytesInPipe();
  input_.Close();
  unsent_.clear();
}

bool Process::ReadEagerly() {
  if (!awaits_eagerly_ || !unsent_.empty() || !output_.is_open() ||
      --sleeps_due_ > 0) {
    return false;
  }
  const Instant end = SteadyNow() + kShortWait;
  bool has_read = false;
  bool is_late = false;
  while (!has_read && !is_late) {
    // The child may be waiting for this very core.
    sched_yield();
    has_read = ReadOutput();
    is_late = SteadyNow() > end;
  }
  // A child that thinks, or a host that is busy, is soon left alone.
  sleeps_after_failure_ = is_late
                              ? std::min(4 * sleeps_after_failure_, kMostSleeps)
                              : std::max(sleeps_after_failure_ / 2, 1);
  sleeps_due_ = is_late ? sleeps_after_failure_ : 0;
  return has_read;
}

bool Process::ReadOutput() {
  const ReadResult result = lines_.Fill(output_.get());
  // A process that the child left behind may hold the pipe open.
  if (result == ReadResult::kEnd ||
      (result == ReadResult::kNothingYet && exited_)) {
    lines_.FinishLine();
    output_.Close();
  }
  return result != ReadResult::kNothingYet;
}

void Process::Exchange(Instant deadline) {
  const short if_writable = unsent_.empty() ? 0 : POLLOUT;
  pollfd watched[] = {{output_.get(), POLLIN},
                      {input_.get(), if_writable},
                      {ended_.get(), POLLIN}};
  PollUntil(watched, deadline);
  const auto& [output, input, ended] = watched;
  exited_ = ended.revents != 0;
  if (output_.is_open() && (output.revents != 0 || exited_)) ReadOutput();
  if (input.revents == POLLOUT) {
    Flush();
  } else if (input.revents != 0) {
    DropInput();
  }
}

std::optional<Process::Event> Process::ClosedPipe() const {
  // Such a child is expected to close both, and then to exit.
  if (input_is_complete_) return std::nullopt;
  if (!output_.is_open()) return Event::kClosedOutput;
  if (!input_.is_open()) return Event::kClosedInput;
  return std::nullopt;
}

}  // namespace botarena::child
