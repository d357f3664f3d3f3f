// Adds up how long a sandbox's threads have run, and waited for their core.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <set>

#include "server/worker/warden/notice.h"

namespace botarena::warden {

// The kernel forgets a process's time when the process is reaped, and a program
// can have that done at once. So the ledger follows every task by its number,
// which the sandbox deals out in order. If one has gone without its time being
// known, the program counts as having run all through that period.
class TimeLedger {
 public:
  // Ends the current period, and adds it to the totals.
  void Update();
  // Begins the period anew, if the program has not run since it began.
  void SkipTo(std::chrono::steady_clock::time_point time) { began_ = time; }

  // Notes the last times of a task, while it is held in its call to exit.
  // Returns whether it is all that is left of its process.
  bool NoteExitCall(pid_t task);
  // Notes that such a task has been let go, and so that its process has ended.
  void NoteProcessEnded(pid_t process) { processes_[process].ended = true; }

  const Times& totals() const { return totals_; }

 private:
  struct Thread {
    int64_t running_ns = 0;
    int64_t waiting_ns = 0;
  };
  struct Process {
    int64_t running_ns = 0;
    bool ended = false;
  };
  struct Period {
    int64_t running_ns = 0;
    int64_t waiting_ns = 0;
    // The longest that one thread has run and waited.
    int64_t runnable_ns = 0;
    bool has_exit_call = false;
  };

  // What `task` has added to `last`, which is brought up to date.
  static Thread Advance(pid_t task, Thread& last);

  // False if the process has gone.
  bool NoteProcess(pid_t process);
  void NoteThread(pid_t task);
  // Both return whether every task that has gone is accounted for.
  bool NoteLivingTasks();
  bool CheckNewTasks(pid_t newest);

  Times totals_;
  Period period_;
  std::chrono::steady_clock::time_point began_ =
      std::chrono::steady_clock::now();
  Thread warden_;
  std::map<pid_t, Thread> threads_;
  std::map<pid_t, Process> processes_;
  // The newest task when the period began, and those seen that are newer.
  pid_t newest_ = 1;
  std::set<pid_t> new_tasks_;
};

}  // namespace botarena::warden
