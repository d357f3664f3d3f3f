// Builds an own game, and runs its referee and its bots, in the server's
// sandbox.
#pragma once

#include <memory>
#include <string>

#include "botarena/work/work.pb.h"
#include "server/ladder/kept_game.h"
#include "server/worker/worker_host.h"

namespace botarena::server {

// Returns the built folder, packed. What a failed build printed is logged.
absl::StatusOr<std::string> BuildGame(const KeptGame& kept,
                                      const work::Allowance& allowance,
                                      WorkerHost& host);

// From now on the game's programs run in a folder of `files`, each with
// `allowance`. A sandbox lasts no longer than the thread that starts it.
absl::Status RunInSandbox(OwnGame& game, const Files& files,
                          const work::Allowance& allowance,
                          std::shared_ptr<WorkerHost> host);

}  // namespace botarena::server
