// The first process of every sandbox. It runs one program under the seccomp
// filter, watches its limits, and tells the worker how it ended. Nothing in the
// sandbox can signal or trace it, and when it exits the kernel kills the rest.
//
// Usage: warden MEMORY_MB PROCESSES DISK_MB PROGRAM [ARGUMENT...]
#include <fcntl.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iterator>
#include <utility>

#include "server/worker/warden/notice.h"
#include "server/worker/warden/time_ledger.h"
#include "server/worker/warden/usage.h"

namespace botarena::warden {
namespace {

constexpr timespec kCheckInterval = {.tv_nsec = 20'000'000};
constexpr uint64_t kReapedBetweenChecks = 64;
constexpr rlim_t kMaxDescriptors = 256;
constexpr rlim_t kMaxPendingSignals = 256;

struct Limits {
  int64_t memory_bytes;
  int64_t threads;
  int64_t disk_bytes;
  // What the working folder held at the start.
  int64_t given_bytes = 0;
};

// Exiting without a last notice tells the worker that the host is at fault.
void Require(bool done, const char* what) {
  if (done) return;
  std::fprintf(stderr, "warden: cannot %s: %s\n", what, std::strerror(errno));
  _exit(EXIT_FAILURE);
}

void SendNotice(Notice notice) {
  send(kControlFd, &notice, sizeof notice, MSG_NOSIGNAL);
}

[[noreturn]] void Finish(Notice::Kind kind, int value = 0, Times times = {}) {
  SendNotice({kind, value, times});
  _exit(EXIT_SUCCESS);
}

void SendStarted() {
  const int folder = open(kBotFolder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  Notice notice;
  iovec data = {&notice, sizeof notice};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof folder)] = {};
  const msghdr message = {.msg_iov = &data,
                          .msg_iovlen = 1,
                          .msg_control = control,
                          .msg_controllen = sizeof control};
  cmsghdr* header = CMSG_FIRSTHDR(&message);
  *header = {CMSG_LEN(sizeof folder), SOL_SOCKET, SCM_RIGHTS};
  std::memcpy(CMSG_DATA(header), &folder, sizeof folder);
  Require(sendmsg(kControlFd, &message, MSG_NOSIGNAL) > 0, "reach the worker");
}

void GiveUpPrivileges() {
  // A host that runs out of memory kills sandboxes first.
  const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
  Require(write(score, "1000", 4) > 0, "write to /proc");
  if (getuid() == 0) {
    // Otherwise the program could not open /dev/stderr.
    for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
      Require(fchown(fd, kNobody, kNobody) == 0, "hand over a pipe");
    }
    Require(setgroups(0, nullptr) == 0 &&
                setresgid(kNobody, kNobody, kNobody) == 0 &&
                setresuid(kNobody, kNobody, kNobody) == 0,
            "become the user nobody");
  }
  // A change of user has undone bubblewrap's --die-with-parent.
  Require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "follow the worker");
  Require(prctl(PR_SET_DUMPABLE, 0) == 0, "hide from the program");
  Require(close_range(kControlFd, ~0U, CLOSE_RANGE_CLOEXEC) == 0,
          "keep descriptors from the program");
}

void CopyUpload() {
  if (access(kUploadFolder, F_OK) != 0) return;
  std::error_code error;
  std::filesystem::copy(kUploadFolder, kBotFolder,
                        std::filesystem::copy_options::recursive, error);
  errno = error.value();
  Require(!error, "copy the bot's files");
}

void LowerLimit(int resource, rlim_t most) {
  rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  Require(setrlimit(resource, &limit) == 0, "set a limit");
}

// As seccomp(), with the filter that is in the file `fd`.
int LoadFilterFrom(int fd, unsigned flags) {
  static sock_filter code[BPF_MAXINSNS];
  const ssize_t bytes = pread(fd, code, sizeof code, 0);
  Require(bytes > 0, "read the seccomp filter");
  const sock_fprog filter = {static_cast<uint16_t>(bytes / sizeof *code), code};
  return static_cast<int>(
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter));
}

// Returns the descriptor on which the filter puts calls to the warden, or -1.
int LoadFilter() {
  // SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, of Linux 5.19. With it, no signal
  // handler can take back a call that the warden has begun to look at.
  constexpr unsigned kHoldCalls = 1U << 5;
  for (const unsigned flags : {kHoldCalls, 0U}) {
    const int listener =
        LoadFilterFrom(kFilterFd, SECCOMP_FILTER_FLAG_NEW_LISTENER | flags);
    if (listener >= 0) return listener;
  }
  // A process can have one listener, and some containers have taken it.
  Require(LoadFilterFrom(kPlainFilterFd, 0) == 0, "load the seccomp filter");
  return -1;
}

// The warden and its child share this, and their descriptors, until the exec.
struct ChildState {
  char** words;
  Limits limits;
  int listener = -1;
  bool confined = false;
  int error = 0;
};

int BecomeProgram(void* shared) {
  ChildState& child = *static_cast<ChildState*>(shared);
  Require(setsid() > 0, "start a session");
  SendStarted();
  // Leaves room for the warden, and for one thread too many, so that the warden
  // can see the limit exceeded.
  LowerLimit(RLIMIT_NPROC, child.limits.threads + 2);
  LowerLimit(RLIMIT_NOFILE, kMaxDescriptors);
  LowerLimit(RLIMIT_SIGPENDING, kMaxPendingSignals);
  // Unlike 0, this also keeps dumps from the host's crash handler.
  LowerLimit(RLIMIT_CORE, 1);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  child.listener = LoadFilter();
  child.confined = true;
  execvp(child.words[0], child.words);
  child.error = errno;
  // An exit call would deadlock: the filter holds it for the warden, which is
  // waiting for this process.
  kill(getpid(), SIGKILL);
  return EXIT_FAILURE;
}

pid_t StartProgram(ChildState& child) {
  alignas(16) static char stack[256 * 1024];
  const pid_t pid =
      clone(BecomeProgram, std::end(stack),
            CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD, &child);
  Require(pid > 0, "start a process");
  if (!child.confined) _exit(EXIT_FAILURE);
  if (child.error != 0) Finish(Notice::kCannotRun, child.error);
  return pid;
}

// Readable when a child has ended.
int WatchChildren() {
  struct sigaction action = {};
  action.sa_flags = SA_NOCLDSTOP;
  sigaction(SIGCHLD, &action, nullptr);
  sigaddset(&action.sa_mask, SIGCHLD);
  sigprocmask(SIG_BLOCK, &action.sa_mask, nullptr);
  const int children = signalfd(-1, &action.sa_mask, SFD_CLOEXEC);
  Require(children >= 0, "watch the program");
  return children;
}

int StartTicking() {
  const int timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
  constexpr itimerspec kSchedule = {kCheckInterval, kCheckInterval};
  Require(timerfd_settime(timer, 0, &kSchedule, nullptr) == 0, "start a timer");
  return timer;
}

// Takes one event from a signalfd or a timerfd, if it has any.
bool TakeEvent(const pollfd& source) {
  signalfd_siginfo event;
  return source.revents != 0 && read(source.fd, &event, sizeof event) > 0;
}

// Lets a call go on that the filter has held. False if its caller has left it.
bool AllowCall(int listener, const seccomp_notif& call) {
  seccomp_notif_resp response = {.id = call.id,
                                 .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  return ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response) == 0;
}

class Monitor {
 public:
  // Starts the program.
  explicit Monitor(ChildState& child)
      : limits_(child.limits), program_(StartProgram(child)) {}

  // Skips the costly check while the program is stopped, to spare its rivals'
  // core.
  void CheckLimitsIfItHasRun() {
    const auto now = std::chrono::steady_clock::now();
    const RunTimes before = std::exchange(run_times_, ReadRunTimes());
    if (run_times_ != before || was_over_) {
      CheckLimits();
    } else {
      ledger_.SkipTo(now);
    }
  }

  void CheckLimits() {
    ledger_.Update();
    const Usage usage = MeasureUsage(limits_.given_bytes);
    if (usage.threads > limits_.threads) Finish(Notice::kOverProcesses);
    if (usage.disk_bytes > limits_.disk_bytes) Finish(Notice::kOverDisk);
    const bool over = usage.memory_bytes + shared_bytes_ > limits_.memory_bytes;
    // Between a fork and an exec, the same memory shows twice.
    if (over && (usage.processes == 1 || was_over_)) {
      Finish(Notice::kOverMemory);
    }
    was_over_ = over;
  }

  void SendTimes() {
    ledger_.Update();
    SendNotice({.kind = Notice::kTimes, .times = ledger_.totals()});
  }

  // The filter holds exits, and shared anonymous mappings.
  void AnswerCall(int listener) {
    seccomp_notif call = {};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
    if (call.data.nr != SYS_exit && call.data.nr != SYS_exit_group) {
      return ChargeSharedMapping(listener, call);
    }
    const auto task = static_cast<pid_t>(call.pid);
    const bool is_last = ledger_.NoteExitCall(task);
    if (AllowCall(listener, call) && is_last) ledger_.NoteProcessEnded(task);
  }

  void Reap() {
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG | __WALL)) > 0;) {
      // Orphans that die without pause must not keep the warden from checking
      // the limits.
      if (++reaped_ % kReapedBetweenChecks == 0) CheckLimits();
      if (pid != program_) continue;
      // The program may have given up because it met a limit.
      CheckLimits();
      if (WIFEXITED(status)) {
        Finish(Notice::kExited, WEXITSTATUS(status), ledger_.totals());
      }
      Finish(Notice::kKilled, WTERMSIG(status), ledger_.totals());
    }
  }

 private:
  // The warden cannot see a shared mapping being freed, so each counts in full
  // until the program ends.
  void ChargeSharedMapping(int listener, const seccomp_notif& call) {
    const uint64_t pages = call.data.args[1] / getpagesize() + 1;
    const uint64_t room =
        (limits_.memory_bytes - shared_bytes_) / getpagesize();
    if (pages > room) Finish(Notice::kOverMemory);
    if (AllowCall(listener, call)) shared_bytes_ += pages * getpagesize();
  }

  Limits limits_;
  // Made first, so that its first period holds all that the program does.
  TimeLedger ledger_;
  pid_t program_;
  RunTimes run_times_;
  int64_t shared_bytes_ = 0;
  uint64_t reaped_ = 0;
  bool was_over_ = false;
};

void Supervise(Limits limits, char** words) {
  GiveUpPrivileges();
  CopyUpload();
  limits.given_bytes = BytesWrittenIn(kBotFolder);
  const int children_fd = WatchChildren();
  const int timer_fd = StartTicking();
  ChildState child = {words, limits};
  Monitor monitor(child);

  pollfd watched[] = {{kControlFd, POLLIN},
                      {children_fd, POLLIN},
                      {timer_fd, POLLIN},
                      {child.listener, POLLIN}};
  const auto& [control, children, timer, listener] = watched;
  while (true) {
    if (poll(watched, std::size(watched), -1) <= 0) continue;
    if (TakeEvent(children)) monitor.Reap();
    if (TakeEvent(timer)) monitor.CheckLimitsIfItHasRun();
    if (listener.revents & POLLIN) monitor.AnswerCall(listener.fd);
    if (control.revents == 0) continue;
    char question;
    if (recv(kControlFd, &question, sizeof question, 0) <= 0) return;
    monitor.SendTimes();
  }
}

}  // namespace
}  // namespace botarena::warden

int main(int argc, char** argv) {
  if (argc < 5 || getpid() != 1) {
    std::fputs("warden: only arena-server runs this, in a sandbox\n", stderr);
    return EXIT_FAILURE;
  }
  botarena::warden::Supervise({.memory_bytes = std::atoll(argv[1]) << 20,
                               .threads = std::atoll(argv[2]),
                               .disk_bytes = std::atoll(argv[3]) << 20},
                              argv + 4);
}
