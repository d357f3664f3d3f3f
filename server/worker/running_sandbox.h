// One running sandbox, seen from outside.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "botarena/v1/envelope.pb.h"
#include "server/worker/sandbox.h"
#include "server/worker/warden/notice.h"

namespace botarena::server {

// Use it on the thread that opened it. The program runs on that thread's core.
class RunningSandbox {
 public:
  // An error is the host's fault, never the program's. `stop` kills the
  // program.
  static absl::StatusOr<std::unique_ptr<RunningSandbox>> Open(
      const Sandbox& sandbox, const Task& task, std::stop_token stop);
  ~RunningSandbox() { Close(); }

  // Kills all the program's processes, and waits until they are gone. After it,
  // only folder() may be called.
  void Close();

  // For the program's pipes.
  child::Process& process() { return *process_; }
  // The working folder, which lasts as long as this object.
  std::filesystem::path folder() const;

  // Both signal all the program's processes.
  void Pause() const { Signal(SIGSTOP); }
  void Resume() const { Signal(SIGCONT); }

  bool IsRunning() const;
  // The error output so far, trimmed and fit for a message.
  std::string TakeErrors();

  // Asks the warden, which answers once the program has been loaded. So the
  // program must not be paused, unless it has been heard from or timed before.
  // It fails if the host has killed the sandbox.
  absl::StatusOr<warden::Times> ReadTimes();

  // Fails if the program could not be started and the host is to blame. Call it
  // before Verdict.
  absl::Status CheckStart();
  // Why the warden has ended the program, if it has. The reason has no subject,
  // as in "used more than 512 MiB of memory".
  std::optional<v1::Resignation> Verdict();
  // How the program ended by itself. Call it once the process has exited and if
  // there is no verdict; it fails if the host has killed the sandbox, or may
  // have killed a part of it for lack of memory.
  absl::StatusOr<child::Process::Exit> Exit();

 private:
  RunningSandbox() = default;

  absl::Status Spawn(const Sandbox& sandbox, const Task& task);
  absl::Status AwaitStart();
  // False once the warden has gone.
  bool ReadNotices();
  void Signal(int signal) const;

  Task task_;
  int64_t oom_kills_before_ = 0;
  std::unique_ptr<child::Process> process_;
  child::Descriptor control_;
  child::Descriptor folder_;
  // The program's first process.
  pid_t leader_ = 0;
  child::Descriptor leader_ended_;
  warden::Notice last_;
  // Questions that the warden has yet to answer.
  int unanswered_ = 0;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

}  // namespace botarena::server
