#include "server/lobby/own_cores.h"

#include <utility>

#include "sdk/games/support/status.h"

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
  own->slots_.resize(services.config.workers);
  for (int index = 0; index < services.config.workers; ++index) {
    std::unique_ptr<Slot>& slot = own->slots_[index];
    const auto core = std::make_shared<Core>(
        "server", [&slot](work::Order order) { slot->Take(std::move(order)); });
    slot = std::make_unique<Slot>(*own->workshop_, index, fetch,
                                  [&engine, core](work::Report report) {
                                    engine.PostReport(core, std::move(report));
                                  });
    engine.mailbox().Post([&engine, core] { engine.AddCore(core); });
  }
  return own;
}

}  // namespace botarena::server
