#include "server/engine/services.h"

#include <utility>

#include "sdk/base/status.h"
#include "server/engine/game_loading.h"
#include "server/store/rounds.h"

namespace botarena::server {

absl::StatusOr<std::unique_ptr<Services>> Services::Open(Config config) {
  ARENA_ASSIGN_OR_RETURN(std::unique_ptr<Store> store, Store::Open(config.db));
  ARENA_RETURN_IF_ERROR(LoadOwnGames(config, *store));
  ARENA_RETURN_IF_ERROR(store->WriteAndWait([&config](Sql& sql) {
    for (Ladder& ladder : config.ladders) {
      ARENA_RETURN_IF_ERROR(OpenRound(sql, ladder));
    }
    ARENA_ASSIGN_OR_RETURN(config.retired_ladders,
                           ReadRetiredLadders(sql, config.ladders));
    return absl::OkStatus();
  }));
  // A closed ladder may have gone back to an earlier copy of its game.
  ARENA_RETURN_IF_ERROR(LoadOwnGames(config, *store));
  auto services =
      std::make_unique<Services>(std::move(config), std::move(store));
  ARENA_RETURN_IF_ERROR(services->house.Enrol());
  ARENA_RETURN_IF_ERROR(services->scorekeeper.ComputeMissingPars(std::nullopt));
  for (const Ladder& ladder : services->config.ladders) {
    services->ratings.Refresh(ladder.state->Get().round_id);
  }
  services->house.PlayBaselines();
  return services;
}

}  // namespace botarena::server
