#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/child/program.h"
#include "server/worker/cell.h"
#include "server/worker/workshop_parts.h"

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
absl::Status TryOut(const Sandbox& sandbox, WorkFolder& folder) {
  const File script = {"#!/bin/sh\ncat /kit/cxx-flags /dev/null >/tmp/copy\n",
                       true};
  ARENA_ASSIGN_OR_RETURN(const SharedFolder bot,
                         folder.Write({{"bot", script}}));
  Task task = {.folder = *bot, .words = {"./bot"}};
  task.allowance.set_memory_mb(64);
  task.allowance.set_processes(4);
  task.allowance.set_disk_mb(1);
  const absl::StatusOr<std::unique_ptr<Cell>> opened =
      Cell::Open(sandbox, task, {});
  if (!opened.ok()) return Invalid(opened.status().message(), ". ", kRemedies);

  Cell& cell = **opened;
  cell.process().AwaitExit(SteadyNow() + std::chrono::seconds(20));
  if (const std::optional<v1::Resignation> verdict = cell.Verdict()) {
    return Invalid("the sandbox's test program ", verdict->reason(), ". If ",
                   folder.path().parent_path().native(),
                   " is mounted noexec, set TMPDIR to another folder");
  }
  const absl::StatusOr<child::Process::Exit> exit = cell.Exit();
  const std::string errors =
      Printable(absl::StripAsciiWhitespace(cell.process().TakeErrors()));
  if (!exit.ok()) {
    return Invalid("the sandbox did not start: ", errors, ". ", kRemedies);
  }
  if (exit->succeeded()) return absl::OkStatus();
  return Invalid("the sandbox's test program ", exit->Describe(), ": ", errors,
                 ". Every user must be able to read lib/botarena");
}

}  // namespace

absl::StatusOr<std::unique_ptr<Workshop>> Workshop::Open(
    const WorkshopOptions& options) {
  if (!child::FindProgram("bwrap").ok()) {
    return Invalid(
        "the sandbox needs bubblewrap, and bwrap is not in PATH; on Debian or "
        "Ubuntu, run: apt install bubblewrap");
  }
  ARENA_ASSIGN_OR_RETURN(std::unique_ptr<WorkFolder> folder,
                         WorkFolder::Open());
  std::vector<std::string> secrets = options.secrets;
  // It holds everybody's uploads.
  secrets.push_back(folder->path());
  ARENA_ASSIGN_OR_RETURN(Sandbox sandbox,
                         Sandbox::Plan(options.toolchains, secrets));
  ARENA_RETURN_IF_ERROR(TryOut(sandbox, *folder));
  return std::unique_ptr<Workshop>(new Workshop(std::unique_ptr<Parts>(
      new Parts{std::move(folder), std::move(sandbox)})));
}

Workshop::Workshop(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Workshop::~Workshop() = default;

}  // namespace botarena::server
