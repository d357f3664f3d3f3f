#include "server/worker/worker_host.h"

#include <utility>

#include "sdk/base/status.h"
#include "sdk/process/program.h"
#include "server/worker/running_sandbox.h"

namespace botarena::server {
namespace {

constexpr char kRemedies[] =
    "It needs bubblewrap 0.7, Linux 5.14 and user namespaces. In Docker, give "
    "the worker --security-opt seccomp=unconfined --security-opt "
    "apparmor=unconfined --security-opt systempaths=unconfined. On Ubuntu "
    "24.04, add an AppArmor profile that grants userns to /usr/bin/bwrap. "
    "Elsewhere, see that the sysctl user.max_user_namespaces is not 0. See "
    "docs/sandbox.md";

// Runs a bot that uses all that a real one needs.
absl::Status TestSandbox(const Sandbox& sandbox, WorkFolder& folder) {
  const File script = {"#!/bin/sh\ncat /kit/cxx-flags /dev/null >/tmp/copy\n",
                       true};
  ARENA_ASSIGN_OR_RETURN(const SharedFolder bot,
                         folder.Write({{"bot", script}}));
  Task task = {.folder = *bot, .words = {"./bot"}};
  task.allowance.set_memory_mb(64);
  task.allowance.set_processes(4);
  task.allowance.set_disk_mb(1);
  const absl::StatusOr<std::unique_ptr<RunningSandbox>> opened =
      RunningSandbox::Open(sandbox, task, {});
  if (!opened.ok()) return Invalid(opened.status().message(), ". ", kRemedies);

  RunningSandbox& running = **opened;
  running.process().AwaitExit(SteadyNow() + std::chrono::seconds(20));
  if (const std::optional<v1::Resignation> verdict = running.Verdict()) {
    return Invalid("the sandbox's test program ", verdict->reason(), ". If ",
                   folder.path().parent_path().native(),
                   " is mounted noexec, set TMPDIR to another folder");
  }
  const absl::StatusOr<child::Process::Exit> exit = running.Exit();
  const std::string errors = running.TakeErrors();
  if (!exit.ok()) {
    return Invalid("the sandbox did not start: ", errors, ". ", kRemedies);
  }
  if (exit->succeeded()) return absl::OkStatus();
  return Invalid("the sandbox's test program ", exit->Describe(), ": ", errors,
                 ". Every user must be able to read lib/botarena");
}

}  // namespace

absl::StatusOr<std::unique_ptr<WorkerHost>> WorkerHost::Open(
    const WorkerHostOptions& options) {
  if (!child::FindProgram("bwrap").ok()) {
    return Invalid(
        "the sandbox needs bubblewrap, and bwrap is not in PATH; on Debian or "
        "Ubuntu, run: apt install bubblewrap");
  }
  ARENA_ASSIGN_OR_RETURN(std::unique_ptr<WorkFolder> folder,
                         WorkFolder::Open());
  std::vector<std::string> secrets = options.secrets;
  // The work folder holds everybody's uploads.
  secrets.push_back(folder->path());
  ARENA_ASSIGN_OR_RETURN(Sandbox sandbox,
                         Sandbox::Plan(options.toolchains, secrets));
  ARENA_RETURN_IF_ERROR(TestSandbox(sandbox, *folder));
  return std::unique_ptr<WorkerHost>(
      new WorkerHost{std::move(folder), std::move(sandbox)});
}

}  // namespace botarena::server
