#include "server/worker/tool_trial.h"

#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/worker/running_sandbox.h"

namespace botarena::server {
namespace {

// A tool that still runs after this long has started.
constexpr Duration kTrialTime = std::chrono::seconds(2);
constexpr Duration kSampleTime = std::chrono::seconds(20);

// A script with which the compiler that begins `script` builds an empty program
// in the same way. Empty for any other tool.
std::string SampleBuildFor(const std::string& tool, const std::string& script) {
  if (tool == "gcc") return "echo 'int main(){}' | gcc -xc -include stdio.h -";
  if (tool == "rustc") return "echo 'fn main(){}' | rustc -";
  if (tool != "g++") return "";
  return absl::StrCat(
      "echo 'int main(){}' >a.cc && g++ -include new a.cc",
      absl::StrContains(script, "@/kit/cxx-flags")
          ? " -include google/protobuf/stubs/common.h @/kit/cxx-flags"
          : "");
}

// Runs `task`, which has no input or files. Fails if it ends in time, with an
// exit that `is_fault`.
absl::Status RunAlone(const Sandbox& sandbox, const Task& task,
                      const std::string& tool, Duration time,
                      bool (*is_fault)(child::Process::Exit),
                      const std::stop_token& stop) {
  ARENA_ASSIGN_OR_RETURN(const std::unique_ptr<RunningSandbox> running,
                         RunningSandbox::Open(sandbox, task, stop));
  running->process().CloseInput();
  const bool ended = running->process().AwaitExit(SteadyNow() + time);
  ARENA_RETURN_IF_ERROR(running->CheckStart());
  if (!ended || running->Verdict()) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const child::Process::Exit exit, running->Exit());
  if (!is_fault(exit)) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat(
      "the worker cannot use ", Quoted(tool), ": ", running->TakeErrors()));
}

}  // namespace

bool MeansNotStarted(child::Process::Exit exit) {
  return exit.status == 126 || exit.status == 127;
}

absl::Status TryTool(const Sandbox& sandbox, const std::string& word,
                     const work::Allowance& allowance,
                     const std::stop_token& stop) {
  ARENA_RETURN_IF_ERROR(sandbox.CheckNotLost(word));
  if (!sandbox.HasTool(word)) return absl::OkStatus();
  return RunAlone(sandbox, {.words = {word}, .allowance = allowance}, word,
                  kTrialTime, MeansNotStarted, stop);
}

absl::Status TryBuildTool(const Sandbox& sandbox, const std::string& script,
                          const work::Allowance& allowance,
                          const std::stop_token& stop) {
  const std::vector<std::string> words =
      absl::StrSplit(script, absl::ByAnyChar(" \t\n"), absl::SkipEmpty());
  if (words.empty()) return absl::OkStatus();
  ARENA_RETURN_IF_ERROR(TryTool(sandbox, words[0], allowance, stop));
  const std::string sample = SampleBuildFor(words[0], script);
  if (sample.empty() || !sandbox.HasTool(words[0])) return absl::OkStatus();
  return RunAlone(
      sandbox,
      {.words = {"sh", "-c", "cd /tmp && " + sample}, .allowance = allowance},
      words[0], kSampleTime,
      [](child::Process::Exit exit) { return !exit.succeeded(); }, stop);
}

}  // namespace botarena::server
