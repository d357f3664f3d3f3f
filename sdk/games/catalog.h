// Finds games by name, and turns a v1::Setup into a level to play.
#pragma once

#include <memory>
#include <vector>

#include "sdk/games/game.h"

namespace botarena {

const std::vector<const Game*>& AllGames();

// The game called `name` in any letter case, under its newest rules. The error
// lists the games.
absl::StatusOr<const Game*> FindGame(absl::string_view name);

// The game under that version of its rules.
absl::StatusOr<const Game*> FindRules(absl::string_view name,
                                      int rules_version);

// A checked setup, ready to be played any number of times. Cheap to copy.
struct Level {
  const Game* game = nullptr;
  Options options;
  // The setup, with its options and rules version filled in.
  std::shared_ptr<const v1::Setup> setup;
  // The state before the first frame.
  std::shared_ptr<const State> start;
};

// The options of `setup`, checked against its game's.
absl::StatusOr<Options> ResolveOptions(const v1::Setup& setup);

// Reads or generates the level, which can take some milliseconds. It has the
// rules that `setup` names, as a record's does, or else the newest.
absl::StatusOr<Level> LoadLevel(v1::Setup setup);

// Generates a level for ranked play from a secret `seed`. If the game hides the
// level, it comes from the secure generator, and its options say so.
absl::StatusOr<Level> LoadRankedLevel(v1::Setup setup, int64_t seed);

}  // namespace botarena
