#include "server/worker/tool_trial.h"

#include <memory>

#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/worker/running_sandbox.h"

namespace botarena::server {
namespace {

// A tool that still runs after this long has started.
constexpr Duration kTrialTime = std::chrono::seconds(2);

}  // namespace

bool MeansNotStarted(child::Process::Exit exit) {
  return exit.status == 126 || exit.status == 127;
}

absl::Status TryTool(const Sandbox& sandbox, const std::string& word,
                     const work::Allowance& allowance,
                     const std::stop_token& stop) {
  ARENA_RETURN_IF_ERROR(sandbox.CheckNotLost(word));
  if (!sandbox.HasTool(word)) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(
      const std::unique_ptr<RunningSandbox> running,
      RunningSandbox::Open(sandbox, {.words = {word}, .allowance = allowance},
                           stop));
  running->process().CloseInput();
  const bool ended = running->process().AwaitExit(SteadyNow() + kTrialTime);
  ARENA_RETURN_IF_ERROR(running->CheckStart());
  if (!ended || running->Verdict()) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const child::Process::Exit exit, running->Exit());
  if (!MeansNotStarted(exit)) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat(
      "the worker cannot start ", Quoted(word), ": ", running->TakeErrors()));
}

}  // namespace botarena::server
