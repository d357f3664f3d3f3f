#include "server/engine/local_workers.h"

#include <utility>

#include "sdk/base/status.h"
#include "server/support/pause.h"
#include "server/worker/tool_finder.h"

namespace botarena::server {

absl::StatusOr<std::unique_ptr<LocalWorkers>> LocalWorkers::Start(
    const Config& config, Store& store, Engine& engine) {
  std::unique_ptr<LocalWorkers> own(new LocalWorkers);
  ARENA_ASSIGN_OR_RETURN(own->worker_host_,
                         WorkerHost::Open({config.toolchains, config.secrets}));
  const auto fetch = [&store](const std::string& submission_id) {
    return ReadArtifact(store, submission_id);
  };
  const auto finder = std::make_shared<ToolFinder>(config.toolchains);
  std::shared_ptr<const Toolbox> toolbox = finder->Current();
  std::vector<std::shared_ptr<WorkerHandle>> handles;
  Workers& workers = engine.workers();
  own->workers_.resize(config.workers);
  for (int index = 0; index < config.workers; ++index) {
    std::unique_ptr<Worker>& worker = own->workers_[index];
    const auto handle = std::make_shared<WorkerHandle>(
        "server",
        [&worker](work::Order order) { worker->Take(std::move(order)); });
    worker = std::make_unique<Worker>(*own->worker_host_, index, fetch,
                                      [&workers, handle](work::Report report) {
                                        workers.PostReport(handle,
                                                           std::move(report));
                                      });
    handle->toolbox = toolbox;
    handles.push_back(handle);
    engine.mailbox().Post([&workers, handle] { workers.Add(handle); });
  }
  own->tool_watcher_ = std::jthread([&workers, finder, toolbox, handles](
                                        const std::stop_token& stop) mutable {
    while (Pause(stop, ToolFinder::kInterval)) {
      const auto before = std::exchange(toolbox, finder->Current());
      if (toolbox == before) continue;
      for (const auto& handle : handles)
        workers.PostReport(handle, ReportOf(*toolbox));
    }
  });
  return own;
}

}  // namespace botarena::server
