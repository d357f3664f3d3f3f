// The run that a one-seat level is measured against.
#pragma once

#include <optional>
#include <vector>

#include "botarena/v1/record.pb.h"
#include "sdk/games/catalog.h"
#include "sdk/games/players.h"

namespace botarena {

struct ParRun {
  v1::Par par;
  // The best score not ruled out, if a solver says.
  std::optional<int> bound;
  // As they were played.
  std::vector<v1::Move> moves;
  v1::Record record;
};

// Whether a ParRun's record must hold the moves too, and so be one that
// replays.
enum class ParRecord { kWhole, kResultOnly };

// Runs the solver or, where there is none, the reference bot, and referees
// what it plays. With the default budget the answer is the same on every host.
// Unavailable means that the host failed, and that it is worth trying again.
absl::StatusOr<ParRun> ComputePar(const Level& level, const Players& players,
                                  const SolverBudget& budget = {},
                                  ParRecord wanted = ParRecord::kWhole);

}  // namespace botarena
