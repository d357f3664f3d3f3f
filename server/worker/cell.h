// One running sandbox, seen from outside.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "absl/status/statusor.h"
#include "botarena/v1/envelope.pb.h"
#include "server/worker/sandbox.h"
#include "server/worker/scheduler_times.h"
#include "server/worker/warden/notice.h"

namespace botarena::server {

// Used from the thread that opened it, whose core the program keeps to.
class Cell {
 public:
  // An error is the host's fault, never the program's. `stop` kills it.
  static absl::StatusOr<std::unique_ptr<Cell>> Open(const Sandbox& sandbox,
                                                    const Task& task,
                                                    std::stop_token stop);
  ~Cell() { Close(); }

  // Kills all the program's processes, and waits until they are gone. After it,
  // only folder() may be called.
  void Close();

  // For the program's pipes.
  child::Process& process() { return *process_; }
  // The working folder, which lasts as long as this object.
  std::filesystem::path folder() const;

  // These reach all the program's processes.
  void Pause() const;
  void Resume() const;

  // Empty once the program has had several threads or processes, which could
  // make each other wait.
  std::optional<SchedulerTimes> ReadTimes();

  // Why the warden has ended the program, if it has. The reason has no subject,
  // as in "used more than 512 MiB of memory".
  std::optional<v1::Resignation> Verdict();
  // How the program ended by itself. Call it once the process has exited and if
  // there is no verdict; it fails if the host has killed the sandbox.
  absl::StatusOr<child::Process::Exit> Exit();

 private:
  Cell() = default;

  absl::Status Spawn(const Sandbox& sandbox, const Task& task);
  absl::Status AwaitStart();
  void ReadNotices();
  void Signal(int signal) const;

  work::Allowance allowance_;
  std::unique_ptr<child::Process> process_;
  child::Descriptor control_;
  child::Descriptor folder_;
  // The program's first process.
  pid_t leader_ = 0;
  child::Descriptor leader_ended_;
  child::Descriptor leader_times_;
  warden::Notice last_;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

}  // namespace botarena::server
