#include "server/lobby/own_cores.h"

#include <utility>

#include "sdk/games/support/status.h"
#include "server/support/pause.h"

namespace botarena::server {

absl::StatusOr<std::unique_ptr<OwnCores>> OwnCores::Start(Services& services,
                                                          Engine& engine) {
  std::unique_ptr<OwnCores> own(new OwnCores);
  ARENA_ASSIGN_OR_RETURN(
      own->workshop_,
      Workshop::Open({services.config.toolchains, services.config.secrets}));
  const auto fetch = [&services](const std::string& submission_id) {
    return ReadArtifact(*services.store, submission_id);
  };
  const auto finder = std::make_shared<ToolFinder>(services.config.toolchains);
  std::shared_ptr<const Toolbox> toolbox = finder->Current();
  std::vector<std::shared_ptr<Core>> cores;
  own->slots_.resize(services.config.workers);
  for (int index = 0; index < services.config.workers; ++index) {
    std::unique_ptr<Slot>& slot = own->slots_[index];
    const auto core = std::make_shared<Core>(
        "server", [&slot](work::Order order) { slot->Take(std::move(order)); });
    slot = std::make_unique<Slot>(*own->workshop_, index, fetch,
                                  [&engine, core](work::Report report) {
                                    engine.PostReport(core, std::move(report));
                                  });
    core->toolbox = toolbox;
    cores.push_back(core);
    engine.mailbox().Post([&engine, core] { engine.AddCore(core); });
  }
  own->tool_watcher_ = std::jthread(
      [&engine, finder, toolbox, cores](const std::stop_token& stop) mutable {
        while (Pause(stop, ToolFinder::kInterval)) {
          const auto before = std::exchange(toolbox, finder->Current());
          if (toolbox == before) continue;
          for (const auto& core : cores)
            engine.PostReport(core, ReportOf(*toolbox));
        }
      });
  return own;
}

}  // namespace botarena::server
