// Finds games by name, and turns a v1::Setup into a level to play.
#pragma once

#include <memory>
#include <vector>

#include "sdk/games/game.h"

namespace botarena {

const std::vector<const Game*>& AllGames();

// Ignores letter case. The error lists the games.
absl::StatusOr<const Game*> FindGame(absl::string_view name);

// A checked setup, ready to be played any number of times. Cheap to copy.
struct Level {
  const Game* game = nullptr;
  Options options;
  // With every option filled in.
  std::shared_ptr<const v1::Setup> setup;
  // The state before the first frame.
  std::shared_ptr<const State> start;
};

// The options of `setup`, checked against its game's.
absl::StatusOr<Options> ResolveOptions(const v1::Setup& setup);

// Reads or generates the level, which can take some milliseconds.
absl::StatusOr<Level> LoadLevel(v1::Setup setup);

}  // namespace botarena
