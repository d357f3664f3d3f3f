// The engine's dealings with the cores of workers.
#include <utility>

#include "server/lobby/engine.h"

namespace botarena::server {

void Engine::AddCore(std::shared_ptr<Core> core) {
  dispatcher_.Add(std::move(core));
}

void Engine::PostReport(std::shared_ptr<Core> core, work::Report report) {
  mailbox_.Post(
      [this, core = std::move(core), report = std::move(report)]() mutable {
        OnReport(*core, std::move(report));
      });
}

void Engine::OnReport(Core& core, work::Report report) {
  if (core.lost) return;
  core.last_heard = clock_.Now();
  if (!report.tools().empty()) {
    dispatcher_.SetTools(
        core, Toolbox({report.tools().begin(), report.tools().end()}));
  }
  LiveMatch* match = core.match;
  switch (report.kind_case()) {
    case work::Report::kAnswers:
      if (match != nullptr) match->OnAnswers(report.answers(), clock_.Now());
      break;
    case work::Report::kFault:
      if (match != nullptr) match->OnFault(report, clock_.Now());
      dispatcher_.OnFault(core, report.fault());
      break;
    case work::Report::kBuilt:
      dispatcher_.OnBuilt(core, std::move(*report.mutable_built()));
      break;
    case work::Report::kEnded:
      dispatcher_.OnEnded(core);
      break;
    case work::Report::KIND_NOT_SET:  // A sign of life.
      break;
  }
  if (match != nullptr) ConcludeIfOver(*match);
  if (!core.job) dispatcher_.Dispatch(Room());
}

void Engine::RemoveCore(Core& core, const std::string& reason) {
  if (core.lost) return;
  if (core.job || !core.draining) {
    Log(Severity::kWarning, "lost ", core.worker, ": ", reason);
  }
  dispatcher_.Remove(core, reason);
  if (core.match == nullptr) return;
  LiveMatch& match = *core.match;
  match.Void({reason}, clock_.Now());
  ConcludeIfOver(match);
}

void Engine::TendCores(Instant now) {
  // A copy, since cores are removed.
  for (const auto& core : std::vector(dispatcher_.cores())) {
    if (core->hang_up && now - core->last_heard > services_.config.lease) {
      RemoveCore(*core, "its worker's lease ran out");
    } else if (core->draining && !core->job) {
      RemoveCore(*core, "its worker has left");
    }
  }
  dispatcher_.Dispatch(Room());
}

}  // namespace botarena::server
