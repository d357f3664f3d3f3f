// Clu Clu Land stages whose answers are known, and a plain way to find more.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sdk/base/random.h"
#include "sdk/games/cluclu/rules.h"

namespace botarena::test {

// The worked example of docs/games/cluclu.md.
std::string CluCluExample(const std::string& speed = "fast");

// The run after the moves of a move file.
cluclu::Run Played(const cluclu::Stage& stage, const std::string& moves);

struct RealStage {
  cluclu::Stage stage;
  // What an earlier solver proved, and the best plan that it found.
  int lower_bound;
  int best_ticks;
  std::string moves;
};

// Empty if the cases that may not be distributed are absent.
std::vector<RealStage> RealStages();

// A valid stage with every kind of cell, gate and corner in random places. It
// may well be impossible to win.
cluclu::Stage RandomStage(int width, int height, int ingots, Random& random);

struct Optimum {
  int ticks;
  // Whether some plan of that length splits the ingots evenly.
  bool even_split;
};

// Breadth-first search with nothing but the rules. Empty if there is no plan.
std::optional<Optimum> SearchEveryRun(const cluclu::Stage& stage);

}  // namespace botarena::test
