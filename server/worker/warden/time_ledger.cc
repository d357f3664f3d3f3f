#include "server/worker/warden/time_ledger.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "server/worker/warden/proc_files.h"

namespace botarena::warden {
namespace {

std::string FolderOf(pid_t task) { return "/proc/" + std::to_string(task); }

pid_t ReadNewestTask() {
  const std::string load = ReadHead("/proc/loadavg");
  return std::atoi(&load[load.rfind(' ') + 1]);
}

}  // namespace

void TimeLedger::Update() {
  const auto began = std::exchange(began_, std::chrono::steady_clock::now());
  // Read first, so that a task that starts meanwhile is left to the next
  // period.
  const pid_t newest = ReadNewestTask();
  const bool old_are_known = NoteLivingTasks();
  const bool new_are_known = CheckNewTasks(newest);
  if (!old_are_known || !new_are_known) {
    period_.running_ns =
        std::chrono::nanoseconds(std::chrono::steady_clock::now() - began)
            .count();
  }
  // A task that exits waits for the warden, and so for the warden's core.
  const Thread warden = Advance(1, warden_);
  if (period_.has_exit_call) period_.waiting_ns += warden.waiting_ns;

  totals_.running_ns += period_.running_ns;
  totals_.waiting_ns += period_.waiting_ns;
  totals_.surely_kept_ns +=
      std::max<int64_t>(period_.runnable_ns - period_.running_ns, 0);
  period_ = {};
}

bool TimeLedger::NoteExitCall(pid_t task) {
  const std::string status = ReadHead(FolderOf(task) + "/status");
  const auto process = static_cast<pid_t>(NumberAfter("\nTgid:", status));
  if (process == 0 || !NoteProcess(process)) return false;
  NoteThread(task);
  period_.has_exit_call = true;
  return task == process && NumberAfter("\nThreads:", status) == 1;
}

TimeLedger::Thread TimeLedger::Advance(pid_t task, Thread& last) {
  Thread now;
  if (std::sscanf(ReadHead(FolderOf(task) + "/schedstat").c_str(),
                  "%" SCNd64 " %" SCNd64, &now.running_ns,
                  &now.waiting_ns) != 2) {
    return {};
  }
  // A thread that calls exec takes over the number of another.
  const Thread before = std::exchange(last, now);
  return {std::max<int64_t>(now.running_ns - before.running_ns, 0),
          std::max<int64_t>(now.waiting_ns - before.waiting_ns, 0)};
}

bool TimeLedger::NoteProcess(pid_t process) {
  const std::optional<int64_t> now = ReadRunTime(process);
  if (!now) return false;
  const int64_t before = std::exchange(processes_[process].running_ns, *now);
  period_.running_ns += std::max<int64_t>(*now - before, 0);
  return true;
}

void TimeLedger::NoteThread(pid_t task) {
  const Thread added = Advance(task, threads_[task]);
  period_.waiting_ns += added.waiting_ns;
  period_.runnable_ns =
      std::max(period_.runnable_ns, added.running_ns + added.waiting_ns);
  if (task > newest_) new_tasks_.insert(task);
}

bool TimeLedger::NoteLivingTasks() {
  std::set<pid_t> living;
  for (const std::string& name : TasksIn("/proc")) {
    const pid_t process = std::stoi(name);
    if (!NoteProcess(process)) continue;
    living.insert(process);
    for (const std::string& thread : TasksIn(FolderOf(process) + "/task")) {
      living.insert(std::stoi(thread));
      NoteThread(std::stoi(thread));
    }
  }
  const auto has_gone = [&living](const auto& entry) {
    return !living.contains(entry.first);
  };
  const bool known = std::ranges::all_of(processes_, [&](const auto& entry) {
    return entry.second.ended || !has_gone(entry);
  });
  std::erase_if(processes_, has_gone);
  std::erase_if(threads_, has_gone);
  return known;
}

bool TimeLedger::CheckNewTasks(pid_t newest) {
  const auto later = new_tasks_.upper_bound(newest);
  // The count also differs if the numbers have run out and begun again.
  const bool known =
      std::distance(new_tasks_.begin(), later) == newest - newest_;
  new_tasks_.erase(new_tasks_.begin(),
                   newest < newest_ ? new_tasks_.end() : later);
  newest_ = newest;
  return known;
}

}  // namespace botarena::warden
