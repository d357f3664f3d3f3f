// What the games that are played in a maze have in common.
#pragma once

#include <string>

#include "sdk/games/game.h"

namespace botarena::maze {

// A game whose level is a maze that the bot is not shown. Its facts must list
// the two options, and GeneratorOption().
class MazeGame : public Game {
 public:
  bool HidesLevel(const Options& /*options*/) const final { return true; }

  absl::StatusOr<std::string> GenerateLevel(const Options& options,
                                            int64_t seed) const final;

 protected:
  static OptionSpec SizeOption(int default_size, int max_size);
  static OptionSpec LoopsOption(int default_loops);
};

}  // namespace botarena::maze
