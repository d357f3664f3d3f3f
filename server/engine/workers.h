// Takes the workers' comings, goings and reports.
#pragma once

#include <memory>
#include <string>

#include "server/engine/dispatcher.h"

namespace botarena::server {

// Used on the engine's thread only, but for PostReport.
class Workers {
 public:
  // A worker on another host is lost once it has been silent for `lease`.
  Workers(Duration lease, EngineClock& clock, Mailbox& mailbox,
          Dispatcher& dispatcher, RunningMatches& matches)
      : lease_(lease),
        clock_(clock),
        mailbox_(mailbox),
        dispatcher_(dispatcher),
        matches_(matches) {}

  void Add(std::shared_ptr<WorkerHandle> worker) {
    dispatcher_.Add(std::move(worker));
  }
  // Voids its match, which is then played again.
  void Remove(WorkerHandle& worker, const std::string& reason);
  // Any report renews the worker's lease, even an empty one.
  void PostReport(std::shared_ptr<WorkerHandle> worker, work::Report report);
  void OnTick(Instant now);

 private:
  void OnReport(WorkerHandle& worker, work::Report report);

  const Duration lease_;
  EngineClock& clock_;
  Mailbox& mailbox_;
  Dispatcher& dispatcher_;
  RunningMatches& matches_;
};

}  // namespace botarena::server
