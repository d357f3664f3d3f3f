#include "server/engine/services.h"

#include <algorithm>

#include "sdk/base/status.h"
#include "server/engine/game_loading.h"
#include "server/store/leases.h"
#include "server/store/reloads.h"
#include "server/store/rounds.h"
#include "server/support/log.h"

namespace botarena::server {
namespace {

// Null unless one of `running` is played as `ladder` is.
const Ladder* FindAlike(const Ladders::List& running, const Ladder& ladder) {
  const auto found = std::ranges::find_if(running, [&ladder](const Ladder* it) {
    return it->name == ladder.name && it->Definition() == ladder.Definition() &&
           it->setup.game_version() == ladder.setup.game_version();
  });
  return found == running.end() ? nullptr : *found;
}

// A server whose file lags behind a reload takes what the others run.
absl::Status CatchUp(Store& store, int64_t reload_id,
                     std::vector<Ladder>& listed) {
  if (reload_id == 0 || !store.is_shared()) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const bool is_stale,
                         WasReplaced(store, HashOfLadders(listed)));
  ARENA_ASSIGN_OR_RETURN(const auto servers, ReadCores(store));
  if (!is_stale || servers.empty()) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(std::vector<Ladder> newest,
                         ReadReload(store, reload_id));
  if (HashOfLadders(newest) == HashOfLadders(listed)) return absl::OkStatus();
  Log(Severity::kWarning,
      "a reload has replaced this config's ladders, so the other servers' are "
      "used; copy their config here");
  listed = std::move(newest);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Services>> Services::Open(Config config) {
  ARENA_ASSIGN_OR_RETURN(std::unique_ptr<Store> store, Store::Open(config.db));
  std::vector<Ladder> listed = std::exchange(config.listed_ladders, {});
  config.ladders = std::make_shared<Ladders>();
  auto services =
      std::make_unique<Services>(std::move(config), std::move(store));
  ARENA_ASSIGN_OR_RETURN(services->reload_id, LastReloadId(*services->store));
  ARENA_RETURN_IF_ERROR(CatchUp(*services->store, services->reload_id, listed));
  ARENA_RETURN_IF_ERROR(services->Install(std::move(listed)));
  ARENA_RETURN_IF_ERROR(services->scorekeeper.ComputeMissingPars(std::nullopt));
  return services;
}

absl::Status Services::LoadGames(std::vector<Ladder>& listed) {
  for (Ladder& ladder : listed) {
    const Ladder* alike = FindAlike(config.ladders->current(), ladder);
    if (alike == nullptr) continue;
    ladder.game = alike->game;
    ladder.kept_game = alike->kept_game;
    ladder.fixed_level = alike->fixed_level;
  }
  return LoadOwnGames(listed, config, *store);
}

absl::Status Services::Install(std::vector<Ladder> listed) {
  Ladders& ladders = *config.ladders;
  const Ladders::List running = ladders.current();
  const std::string hash = HashOfLadders(listed);
  ARENA_RETURN_IF_ERROR(LoadGames(listed));
  std::vector<Ladder> unlisted;
  ARENA_RETURN_IF_ERROR(store->WriteAndWait([&](Sql& sql) {
    for (Ladder& ladder : listed) {
      // First, so that the queue does not close it by its old deadline.
      const auto old = std::ranges::find(running, ladder.name, &Ladder::name);
      if (old != running.end()) (*old)->terms->Set(ladder.terms->Get());
      ARENA_RETURN_IF_ERROR(OpenRound(sql, ladder));
    }
    ARENA_ASSIGN_OR_RETURN(unlisted, ReadRetiredLadders(sql, listed));
    return absl::OkStatus();
  }));
  // A closed ladder may have gone back to an earlier copy of its game.
  ARENA_RETURN_IF_ERROR(LoadGames(listed));

  Ladders::List current;
  for (Ladder& ladder : listed) {
    const Ladder* alike = FindAlike(running, ladder);
    current.push_back(alike ? alike : ladders.Keep(std::move(ladder)));
  }
  Ladders::List retired;
  for (Ladder& ladder : unlisted) {
    const Ladder* alike = FindAlike(ladders.retired(), ladder);
    retired.push_back(alike ? alike : ladders.Keep(std::move(ladder)));
  }
  ARENA_RETURN_IF_ERROR(store->WriteAndWait([&](Sql& sql) {
    for (const Ladder* ladder : current) {
      ARENA_RETURN_IF_ERROR(house.Enrol(sql, *ladder));
      ARENA_RETURN_IF_ERROR(RefreshState(sql, *ladder));
    }
    return absl::OkStatus();
  }));
  ladders.SetLists(current, retired);
  hash_of_ladders = hash;
  for (const Ladder* ladder : current)
    ratings.Refresh(ladder->state->Get().round_id);
  house.PlayBaselines();
  return absl::OkStatus();
}

}  // namespace botarena::server
