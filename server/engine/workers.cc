#include "server/engine/workers.h"

#include <utility>

namespace botarena::server {

void Workers::PostReport(std::shared_ptr<WorkerHandle> worker,
                         work::Report report) {
  mailbox_.Post(
      [this, worker = std::move(worker), report = std::move(report)]() mutable {
        OnReport(*worker, std::move(report));
      });
}

void Workers::OnReport(WorkerHandle& worker, work::Report report) {
  if (worker.lost) return;
  worker.last_heard = clock_.Now();
  if (!report.tools().empty()) {
    dispatcher_.SetTools(
        worker, Toolbox({report.tools().begin(), report.tools().end()}));
  }
  LiveMatch* match = worker.match;
  switch (report.kind_case()) {
    case work::Report::kAnswers:
      if (match != nullptr)
        match->OnWorkerAnswers(report.answers(), clock_.Now());
      break;
    case work::Report::kFault:
      if (match != nullptr) match->OnWorkerFault(report);
      dispatcher_.OnFault(worker, report.fault());
      break;
    case work::Report::kBuilt:
      dispatcher_.OnBuilt(worker, std::move(*report.mutable_built()));
      break;
    case work::Report::kEnded:
      dispatcher_.OnEnded(worker);
      break;
    case work::Report::KIND_NOT_SET:  // A sign of life.
      break;
  }
  if (match != nullptr) matches_.Continue(*match, clock_.Now());
  if (!worker.job) dispatcher_.Dispatch();
}

void Workers::Remove(WorkerHandle& worker, const std::string& reason) {
  if (worker.lost) return;
  if (worker.job || !worker.draining) {
    Log(Severity::kWarning, "lost ", worker.host_name, ": ", reason);
  }
  dispatcher_.Remove(worker, reason);
  if (worker.match == nullptr) return;
  worker.match->Void({reason});
  matches_.Continue(*worker.match, clock_.Now());
}

void Workers::OnTick(Instant now) {
  // A copy, since workers are removed.
  for (const auto& worker : std::vector(dispatcher_.workers())) {
    if (worker->hang_up && now - worker->last_heard > lease_) {
      Remove(*worker, "its worker's lease ran out");
    } else if (worker->draining && !worker->job) {
      Remove(*worker, "its worker has left");
    }
  }
  dispatcher_.Dispatch();
}

}  // namespace botarena::server
