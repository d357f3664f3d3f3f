// A local league's choice of who plays next. See docs/ratings.md.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "sdk/base/random.h"
#include "sdk/stats/bradley_terry.h"

namespace botarena {

// Chooses the matches that tell most about the order of a few players.
class LeaguePairing {
 public:
  explicit LeaguePairing(int players)
      : strengths_(players), points_(players, std::vector<double>(players)) {}

  void Add(const PairTotal& total);

  // `seats` different players, which must not be more than there are. Takes a
  // time that is cubic in the number of players.
  std::vector<int> ChooseTable(int seats, Random& random);

 private:
  // In logits. Each choice improves them, so they follow the results.
  std::vector<double> strengths_;
  // What each has scored against each, with a half for a tie.
  std::vector<std::vector<double>> points_;
};

}  // namespace botarena
