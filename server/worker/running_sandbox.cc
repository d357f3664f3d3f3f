#include "server/worker/running_sandbox.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/process_tree.h"

namespace botarena::server {
namespace {

using child::Descriptor;
using warden::Notice;

// Starting or ending a sandbox normally takes milliseconds.
constexpr Duration kSandboxTimeout = std::chrono::seconds(20);

// The process that bubblewrap has made, from what it writes to --info-fd.
std::optional<pid_t> ReadChildPid(const Descriptor& info) {
  std::string json;
  while (!absl::StrContains(json, '}') &&
         AwaitReadable(info, SteadyNow() + kSandboxTimeout) &&
         child::ReadSome(info.get(), json) == child::ReadResult::kSome) {
  }
  const size_t field = json.find("\"child-pid\"");
  if (field == json.npos) return std::nullopt;
  return std::atoi(&json[json.find(':', field) + 1]);
}

// Gives the user namespace of `pid` all our users and groups, unchanged. Left
// to itself bubblewrap maps only root, and the warden could not become nobody.
absl::Status MapAllUsers(pid_t pid) {
  for (const char* name : {"uid_map", "gid_map"}) {
    std::string map;
    std::ifstream own(absl::StrCat("/proc/self/", name));
    for (uint32_t first, outside, count; own >> first >> outside >> count;) {
      absl::StrAppend(&map, first, " ", first, " ", count, "\n");
    }
    const std::string path = absl::StrCat("/proc/", pid, "/", name);
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (write(file.get(), map.data(), map.size()) < 0) {
      return child::SystemError("map the sandbox's users");
    }
  }
  return absl::OkStatus();
}

// How many processes the kernel has killed for lack of memory, on all the host.
int64_t CountOomKills() {
  std::ifstream file("/proc/vmstat");
  std::string name;
  for (int64_t count; file >> name >> count;) {
    if (name == "oom_kill") return count;
  }
  return 0;
}

bool IsLast(const Notice& notice) {
  return notice.kind != Notice::kStarted && notice.kind != Notice::kTimes;
}

absl::Status KilledFromOutside() {
  return absl::UnavailableError("a sandbox was killed from outside");
}

v1::Resignation MakeResignation(v1::Outcome outcome, const auto&... reason) {
  v1::Resignation resignation;
  resignation.set_outcome(outcome);
  resignation.set_reason(absl::StrCat(reason...));
  return resignation;
}

}  // namespace

absl::StatusOr<std::unique_ptr<RunningSandbox>> RunningSandbox::Open(
    const Sandbox& sandbox, const Task& task, std::stop_token stop) {
  std::unique_ptr<RunningSandbox> running(new RunningSandbox());
  running->task_ = task;
  running->oom_kills_before_ = CountOomKills();
  ARENA_RETURN_IF_ERROR(running->Spawn(sandbox, task));
  ARENA_RETURN_IF_ERROR(running->AwaitStart());
  running->leader_ended_ = child::WatchProcess(running->leader_);
  if (!running->leader_ended_.is_open() && errno != ESRCH) {
    return child::SystemError("watch the program");
  }
  running->on_stop_.emplace(std::move(stop),
                            [own = running.get()] { own->Signal(SIGKILL); });
  return running;
}

absl::Status RunningSandbox::Spawn(const Sandbox& sandbox, const Task& task) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    return child::SystemError("open a socket pair");
  }
  control_ = Descriptor(ends[0]);
  const Descriptor wardens_end(ends[1]);
  // Each notice then carries its sender's pid, as seen from outside the
  // sandbox.
  constexpr int kOn = 1;
  setsockopt(control_.get(), SOL_SOCKET, SO_PASSCRED, &kOn, sizeof kOn);

  const auto spawn =
      [&](const std::vector<std::string>& options,
          const std::vector<int>& extra_descriptors) -> absl::Status {
    static_assert(warden::kControlFd == 3 && warden::kFilterFd == 4 &&
                  warden::kPlainFilterFd == 5);
    child::Launch launch = sandbox.LaunchOf(task, options);
    launch.descriptors = {wardens_end.get(), sandbox.filter().get(),
                          sandbox.plain_filter().get()};
    for (const int fd : extra_descriptors) launch.descriptors.push_back(fd);
    ARENA_ASSIGN_OR_RETURN(process_, child::Process::Spawn(launch, {}));
    return absl::OkStatus();
  };
  if (getuid() != 0) {
    const std::string user = absl::StrCat(warden::kNobody);
    return spawn({"--uid", user, "--gid", user}, {});
  }

  // Bubblewrap waits until `gate` closes.
  ARENA_ASSIGN_OR_RETURN(child::Channel info, child::OpenPipe());
  ARENA_ASSIGN_OR_RETURN(const child::Channel gate, child::OpenPipe());
  ARENA_RETURN_IF_ERROR(
      spawn({"--info-fd", "6", "--userns-block-fd", "7", "--cap-add",
             "CAP_CHOWN", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_SETUID"},
            {info.writer.get(), gate.reader.get()}));
  info.writer.Close();
  // If bubblewrap has failed, AwaitStart says why.
  const std::optional<pid_t> pid = ReadChildPid(info.reader);
  return pid ? MapAllUsers(*pid) : absl::OkStatus();
}

absl::Status RunningSandbox::AwaitStart() {
  if (!AwaitReadable(control_, SteadyNow() + kSandboxTimeout)) {
    return absl::UnavailableError("the sandbox did not start in time");
  }
  iovec data = {&last_, sizeof last_};
  alignas(cmsghdr) char
      control[CMSG_SPACE(sizeof(ucred)) + CMSG_SPACE(sizeof(int))];
  msghdr message = {.msg_iov = &data,
                    .msg_iovlen = 1,
                    .msg_control = control,
                    .msg_controllen = sizeof control};
  if (recvmsg(control_.get(), &message, MSG_CMSG_CLOEXEC) > 0) {
    for (cmsghdr* part = CMSG_FIRSTHDR(&message); part != nullptr;
         part = CMSG_NXTHDR(&message, part)) {
      // A descriptor, or credentials that begin with the pid.
      int number;
      std::memcpy(&number, CMSG_DATA(part), sizeof number);
      if (part->cmsg_type == SCM_RIGHTS) folder_ = Descriptor(number);
      if (part->cmsg_type == SCM_CREDENTIALS) leader_ = number;
    }
  }
  if (leader_ > 0 && folder_.is_open()) return absl::OkStatus();
  shutdown(control_.get(), SHUT_WR);
  process_->AwaitExit(SteadyNow() + kSandboxTimeout);
  return absl::UnavailableError(
      absl::StrCat("the sandbox did not start: ", TakeErrors()));
}

void RunningSandbox::Close() {
  if (process_ == nullptr) return;
  on_stop_.reset();
  Signal(SIGKILL);
  // Bubblewrap is left to reap the warden, which a container's init may not do.
  control_.Close();
  process_->AwaitExit(SteadyNow() + kSandboxTimeout);
  process_.reset();
}

std::filesystem::path RunningSandbox::folder() const {
  return absl::StrCat("/proc/self/fd/", folder_.get(), "/");
}

bool RunningSandbox::IsRunning() const {
  pollfd ends[] = {{control_.get(), POLLRDHUP}, {leader_ended_.get(), POLLIN}};
  return leader_ended_.is_open() && !child::PollUntil(ends, Instant());
}

std::string RunningSandbox::TakeErrors() {
  return Printable(absl::StripAsciiWhitespace(process_->TakeErrors()));
}

absl::StatusOr<warden::Times> RunningSandbox::ReadTimes() {
  if (send(control_.get(), "?", 1, MSG_NOSIGNAL) < 0 && errno != EPIPE &&
      errno != ECONNRESET) {
    return child::SystemError("reach a sandbox");
  }
  ++unanswered_;
  while (true) {
    const bool is_alive = ReadNotices();
    if (unanswered_ == 0 || IsLast(last_)) return last_.times;
    if (!is_alive) return KilledFromOutside();
    if (!AwaitReadable(control_, SteadyNow() + kSandboxTimeout)) {
      return absl::UnavailableError("a sandbox has stopped answering");
    }
  }
}

absl::Status RunningSandbox::CheckStart() {
  ReadNotices();
  if (last_.kind != Notice::kCannotRun) return absl::OkStatus();
  const int error = last_.value;
  const bool is_shortage = error == EAGAIN || error == ENFILE || error == EIO;
  if (!is_shortage && !NamesTool(task_.words[0])) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat("the worker cannot start ",
                                             Quoted(task_.words[0]), ": ",
                                             DescribeErrno(error)));
}

std::optional<v1::Resignation> RunningSandbox::Verdict() {
  ReadNotices();
  switch (last_.kind) {
    case Notice::kCannotRun:
      return MakeResignation(v1::OUTCOME_CRASHED, "could not be started: ",
                             DescribeErrno(last_.value));
    case Notice::kOverMemory:
      return MakeResignation(v1::OUTCOME_OUT_OF_MEMORY, "used more than ",
                             task_.allowance.memory_mb(), " MiB of memory");
    case Notice::kOverProcesses:
      return MakeResignation(v1::OUTCOME_CRASHED, "had more than ",
                             task_.allowance.processes(),
                             " processes and threads");
    case Notice::kOverDisk:
      return MakeResignation(v1::OUTCOME_CRASHED, "wrote more than ",
                             task_.allowance.disk_mb(), " MiB of files");
    default:
      return std::nullopt;
  }
}

absl::StatusOr<child::Process::Exit> RunningSandbox::Exit() {
  ReadNotices();
  if (!IsLast(last_)) return KilledFromOutside();
  child::Process::Exit exit;
  (last_.kind == Notice::kExited ? exit.status : exit.signal) = last_.value;
  // A compiler whose helper is killed exits as it does on any error.
  const bool may_be_killed =
      task_.kind == Task::Kind::kBuild
          ? !exit.succeeded()
          : exit.signal == SIGKILL || exit.status == 128 + SIGKILL;
  if (may_be_killed && CountOomKills() > oom_kills_before_) {
    return absl::UnavailableError("the worker's host ran out of memory");
  }
  return exit;
}

bool RunningSandbox::ReadNotices() {
  while (true) {
    const ssize_t size =
        recv(control_.get(), &last_, sizeof last_, MSG_DONTWAIT);
    // A warden that ends with a question unread causes this, once, and its last
    // notice comes after it.
    if (size < 0 && errno == ECONNRESET) continue;
    if (size <= 0) return size < 0 && errno == EAGAIN;
    if (last_.kind == Notice::kTimes) --unanswered_;
  }
}

void RunningSandbox::Signal(int signal) const {
  // Once the leader has ended the warden ends the rest, and its pid may be
  // reused by another process.
  if (leader_ended_.is_open() && !AwaitReadable(leader_ended_, Instant())) {
    kill(-leader_, signal);
  }
}

}  // namespace botarena::server
