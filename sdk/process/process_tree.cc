#include "sdk/process/process_tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace botarena::child {
namespace {

using Pids = absl::flat_hash_set<pid_t>;

// A killed process is gone long before this, unless a device holds it.
constexpr Duration kLongestKillWait = std::chrono::seconds(2);

// The entries of a folder under /proc whose names are numbers.
std::vector<pid_t> NumbersIn(const std::string& folder) {
  std::vector<pid_t> numbers;
  // A directory_iterator would take as long again, to make each entry's path.
  DIR* entries = opendir(folder.c_str());
  if (entries == nullptr) return numbers;
  while (const dirent* entry = readdir(entries)) {
    pid_t number;
    if (absl::SimpleAtoi(entry->d_name, &number)) numbers.push_back(number);
  }
  closedir(entries);
  return numbers;
}

// Adds the sessions of `root` and of its descendants.
void AddSessions(pid_t root, Pids& sessions) {
  std::vector<pid_t> family = {root};
  while (!family.empty()) {
    const pid_t pid = family.back();
    family.pop_back();
    if (const pid_t session = getsid(pid); session > 0) {
      sessions.insert(session);
    }
    const std::string tasks = absl::StrCat("/proc/", pid, "/task/");
    for (const pid_t thread : NumbersIn(tasks)) {
      std::ifstream children(absl::StrCat(tasks, thread, "/children"));
      for (pid_t child; children >> child;) family.push_back(child);
    }
  }
}

// Looks again after each kill, for processes forked in the meantime. Those
// that were `killed` before can have forked none since, and are only awaited.
void KillSessions(Pids sessions, Instant deadline, Pids killed = {}) {
  sessions.erase(getsid(0));
  for (bool found = true; found && SteadyNow() < deadline;) {
    found = false;
    for (const pid_t pid : NumbersIn("/proc")) {
      if (!sessions.contains(getsid(pid)) || !killed.insert(pid).second) {
        continue;
      }
      found = true;
      kill(pid, SIGKILL);
    }
  }
  for (const pid_t pid : killed) {
    const Descriptor ended = WatchProcess(pid);
    if (ended.is_open()) AwaitReadable(ended, deadline);
  }
}

bool HasWriter(const Descriptor& pipe) {
  pollfd hang_up[] = {{pipe.get(), 0}};
  return !PollUntil(hang_up, SteadyNow());
}

Pids SessionsLoggingTo(const Descriptor& pipe) {
  Pids sessions;
  struct stat own;
  if (fstat(pipe.get(), &own) != 0) return sessions;
  const std::string name = absl::StrCat("pipe:[", own.st_ino, "]");
  for (const pid_t pid : NumbersIn("/proc")) {
    std::error_code error;
    if (std::filesystem::read_symlink(absl::StrCat("/proc/", pid, "/fd/2"),
                                      error) == name) {
      AddSessions(pid, sessions);
    }
  }
  return sessions;
}

}  // namespace

Descriptor WatchProcess(pid_t pid) {
  return Descriptor(static_cast<int>(syscall(SYS_pidfd_open, pid, 0)));
}

void TieToLifeline(pid_t group, const Channel& pipe) {
  // Signal-driven I/O, with SIGKILL as the signal: the end that closes first
  // is an event for the other.
  for (const int end : {pipe.reader.get(), pipe.writer.get()}) {
    fcntl(end, F_SETOWN, -group);
    fcntl(end, F_SETSIG, SIGKILL);
    fcntl(end, F_SETFL, O_ASYNC);
  }
}

void KillProcessTree(pid_t leader, const Descriptor& error_pipe) {
  const Instant deadline = SteadyNow() + kLongestKillWait;
  // Stopped, the group cannot fork or leave orphans while its tree is read.
  kill(-leader, SIGSTOP);
  Pids sessions = {leader};
  AddSessions(leader, sessions);
  kill(-leader, SIGKILL);
  KillSessions(std::move(sessions), deadline, /*killed=*/{leader});
  if (HasWriter(error_pipe)) {
    KillSessions(SessionsLoggingTo(error_pipe), deadline);
  }
}

}  // namespace botarena::child
