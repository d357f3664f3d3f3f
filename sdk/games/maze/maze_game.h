// What the games that are played in a maze have in common.
#pragma once

#include <string>

#include "sdk/games/game.h"
#include "sdk/games/maze/generator.h"
#include "sdk/games/maze/level_file.h"

namespace botarena::maze {

// A game whose level is a maze that the bot is not shown. Its facts must list
// the two options, and GeneratorOption().
class MazeGame : public Game {
 public:
  bool HidesLevel(const Options& /*options*/) const final { return true; }

  absl::StatusOr<std::string> GenerateLevel(const Options& options,
                                            int64_t seed) const final {
    const Grid grid =
        GenerateMaze(options.Number("size"), options.Number("loops"), seed,
                     GeneratorOf(options));
    return WriteMap(grid) + "\n";
  }

 protected:
  static OptionSpec SizeOption(int default_size, int max_size) {
    return {.name = "size",
            .help = "cells along each side of a generated maze",
            .default_value = std::to_string(default_size),
            .min = 2,
            .max = static_cast<double>(max_size)};
  }

  static OptionSpec LoopsOption(int default_loops) {
    return {.name = "loops",
            .help = "walls taken out of a generated maze, each making a loop",
            .default_value = std::to_string(default_loops),
            .min = 0,
            .max = kMaxSide * kMaxSide};
  }
};

}  // namespace botarena::maze
