#include "sdk/games/maze/maze_game.h"

#include "sdk/games/maze/generator.h"
#include "sdk/games/maze/level_file.h"
#include "sdk/games/support/generator_option.h"

namespace botarena::maze {

absl::StatusOr<std::string> MazeGame::GenerateLevel(const Options& options,
                                                    int64_t seed) const {
  const Grid grid =
      GenerateMaze(options.Number("size"), options.Number("loops"), seed,
                   GeneratorOf(options));
  return WriteMap(grid) + "\n";
}

OptionSpec MazeGame::SizeOption(int default_size, int max_size) {
  return {.name = "size",
          .help = "cells along each side of a generated maze",
          .default_value = std::to_string(default_size),
          .min = 2,
          .max = max_size};
}

OptionSpec MazeGame::LoopsOption(int default_loops) {
  return {.name = "loops",
          .help = "walls taken out of a generated maze, each making a loop",
          .default_value = std::to_string(default_loops),
          .min = 0,
          .max = kMaxSide * kMaxSide};
}

}  // namespace botarena::maze
