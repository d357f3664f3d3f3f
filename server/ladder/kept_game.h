// An own game with the copy of its folder that a server keeps.
#pragma once

#include <memory>
#include <utility>

#include "sdk/base/status.h"
#include "sdk/match/own_games/game_folder.h"

namespace botarena::server {

struct KeptGame {
  static absl::StatusOr<std::shared_ptr<KeptGame>> Read(GameSource source) {
    ARENA_ASSIGN_OR_RETURN(GameFile file, source.ReadFile());
    const std::string version = source.Version();
    return std::shared_ptr<KeptGame>(
        new KeptGame{std::move(source), OwnGame(std::move(file), version)});
  }

  const GameSource source;
  OwnGame game;
  // Whether its programs have been given a sandbox to run in.
  bool is_hosted = false;
};

}  // namespace botarena::server
