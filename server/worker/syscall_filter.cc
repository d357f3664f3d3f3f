#include "server/worker/syscall_filter.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <csignal>
#include <initializer_list>
#include <string>

#include "absl/strings/str_split.h"

namespace botarena::server {
namespace {

// Every other call fails with ENOSYS, which runtimes take for an old kernel.
// Left out on purpose are the ways to reach the network, to leave the core or
// the process group, to be woken while stopped (timer_create), to hold memory
// unseen (memfd_create, System V), to touch another process, and to use up the
// descriptors that all sandboxes together may have in transit (sendmsg).
constexpr absl::string_view kAllowed =
    // Files.
    "access chdir chmod chown close close_range copy_file_range creat dup dup2 "
    "dup3 faccessat faccessat2 fadvise64 fallocate fchdir fchmod fchmodat "
    "fchown fchownat fdatasync flock fstat fstatfs fsync ftruncate getcwd "
    "getdents getdents64 lchown link linkat lseek lstat mkdir mkdirat mknod "
    "mknodat newfstatat open openat pipe pipe2 pread64 preadv preadv2 pwrite64 "
    "pwritev pwritev2 read readlink readlinkat readv rename renameat renameat2 "
    "rmdir sendfile stat statfs statx symlink symlinkat truncate umask unlink "
    "unlinkat utime utimensat utimes write writev "
    // Memory.
    "brk madvise membarrier mincore mprotect mremap msync munmap "
    // Waiting, and time.
    "alarm clock_getres clock_gettime clock_nanosleep epoll_create "
    "epoll_create1 epoll_ctl epoll_pwait epoll_pwait2 epoll_wait eventfd "
    "eventfd2 futex getitimer gettimeofday nanosleep pause poll ppoll pselect6 "
    "restart_syscall sched_yield select setitimer time timerfd_create "
    "timerfd_gettime timerfd_settime times "
    // Processes and signals.
    "arch_prctl execve execveat fork rseq rt_sigaction "
    "rt_sigpending rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait "
    "set_robust_list set_tid_address setrlimit sigaltstack signalfd signalfd4 "
    "vfork wait4 waitid "
    // Queries about the process and the system.
    "capget getcpu getegid geteuid getgid getgroups getpgid getpgrp getpid "
    "getppid getpriority getrandom getresgid getresuid getrlimit getrusage "
    "getsid gettid getuid sched_get_priority_max sched_get_priority_min "
    "sched_getaffinity sched_getparam sched_getscheduler sysinfo uname "
    // Without privileges these change nothing, but `make` calls them.
    "setgid setregid setresgid setresuid setreuid setuid "
    // Socket pairs.
    "getpeername getsockname getsockopt recvfrom recvmsg sendto shutdown";

constexpr uint64_t kNewNamespaces = CLONE_NEWCGROUP | CLONE_NEWIPC |
                                    CLONE_NEWNET | CLONE_NEWNS | CLONE_NEWPID |
                                    CLONE_NEWUSER | CLONE_NEWUTS;

class Filter {
 public:
  Filter() : context_(seccomp_init(SCMP_ACT_ERRNO(ENOSYS))) {
    RecordError(seccomp_attr_set(context_, SCMP_FLTATR_ACT_BADARCH,
                                 SCMP_ACT_KILL_PROCESS));
  }
  ~Filter() { seccomp_release(context_); }

  void Add(uint32_t action, int call,
           std::initializer_list<scmp_arg_cmp> conditions = {}) {
    RecordError(seccomp_rule_add_array(context_, action, call,
                                       conditions.size(), conditions.begin()));
  }

  void AllowIf(int call, unsigned argument,
               std::initializer_list<uint64_t> values) {
    for (const uint64_t value : values) {
      Add(SCMP_ACT_ALLOW, call, {{argument, SCMP_CMP_EQ, value}});
    }
  }

  // False, with errno set, if this or any earlier step has failed.
  bool Export(const child::Descriptor& file) {
    RecordError(seccomp_export_bpf(context_, file.get()));
    errno = error_;
    return error_ == 0;
  }

 private:
  void RecordError(int result) {
    if (error_ == 0) error_ = -result;
  }

  scmp_filter_ctx context_;
  int error_ = 0;
};

scmp_arg_cmp Bits(unsigned argument, uint64_t mask, uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

// Nothing may send SIGCONT, which would let a bot think in a rival's time.
void AllowProcesses(Filter& filter) {
  for (uint64_t signal = 0; signal < NSIG; ++signal) {
    if (signal == SIGCONT) continue;
    filter.AllowIf(SCMP_SYS(kill), 1, {signal});
    filter.AllowIf(SCMP_SYS(tkill), 1, {signal});
    filter.AllowIf(SCMP_SYS(tgkill), 2, {signal});
  }
  for (const uint64_t signal_at_exit : {0, SIGCHLD}) {
    filter.Add(SCMP_ACT_ALLOW, SCMP_SYS(clone),
               {Bits(0, kNewNamespaces | CSIGNAL, signal_at_exit)});
  }
  filter.AllowIf(SCMP_SYS(prctl), 0, {PR_SET_NAME, PR_GET_NAME});
  filter.AllowIf(SCMP_SYS(prlimit64), 0, {0});
  // These succeed without effect, since .NET and Mono end if they fail.
  for (const int call :
       {SCMP_SYS(sched_setaffinity), SCMP_SYS(sched_setscheduler)}) {
    filter.Add(SCMP_ACT_ERRNO(0), call);
  }
}

void AllowMappings(Filter& filter, Listener listener) {
  constexpr uint64_t kSharedAnonymous = MAP_SHARED | MAP_ANONYMOUS;
  for (const uint64_t flags : {0, MAP_SHARED, MAP_ANONYMOUS}) {
    filter.Add(SCMP_ACT_ALLOW, SCMP_SYS(mmap),
               {Bits(3, kSharedAnonymous, flags)});
  }
  // The warden counts these, so they fail if it cannot.
  if (listener == Listener::kNone) return;
  filter.Add(SCMP_ACT_NOTIFY, SCMP_SYS(mmap),
             {Bits(3, kSharedAnonymous, kSharedAnonymous)});
}

// The warden reads a task's times before they are lost.
void AllowExits(Filter& filter, Listener listener) {
  for (const int call : {SCMP_SYS(exit), SCMP_SYS(exit_group)}) {
    filter.Add(listener == Listener::kNone ? SCMP_ACT_ALLOW : SCMP_ACT_NOTIFY,
               call);
  }
}

void AllowDescriptors(Filter& filter) {
  filter.AllowIf(SCMP_SYS(fcntl), 1,
                 {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL,
                  F_GETLK, F_SETLK, F_SETLKW});
  filter.AllowIf(SCMP_SYS(ioctl), 1,
                 {FIOCLEX, FIONBIO, FIONCLEX, FIONREAD, TCGETS, TIOCGWINSZ});
  filter.AllowIf(SCMP_SYS(socketpair), 0, {AF_UNIX});
  filter.Add(SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket));
}

}  // namespace

absl::StatusOr<child::Descriptor> CompileSyscallFilter(Listener listener) {
  Filter filter;
  for (const absl::string_view name : absl::StrSplit(kAllowed, ' ')) {
    // It is negative for a call that this architecture lacks.
    const int call = seccomp_syscall_resolve_name(std::string(name).c_str());
    if (call >= 0) filter.Add(SCMP_ACT_ALLOW, call);
  }
  AllowProcesses(filter);
  AllowMappings(filter, listener);
  AllowExits(filter, listener);
  AllowDescriptors(filter);
  child::Descriptor file(memfd_create("seccomp", MFD_CLOEXEC));
  if (!filter.Export(file)) {
    return child::SystemError("make the seccomp filter");
  }
  return file;
}

}  // namespace botarena::server
