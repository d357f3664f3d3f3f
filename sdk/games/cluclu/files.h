// Clu Clu Land's stage files and move files.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "sdk/games/cluclu/rules.h"

namespace botarena::cluclu {

absl::StatusOr<Stage> ReadStage(absl::string_view file);
std::string WriteStage(const Stage& stage);

// Reads a line of letters for each player, and pads the shorter with waits.
absl::StatusOr<Plan> ReadPlan(absl::string_view file);
std::string WritePlan(const Plan& plan);

}  // namespace botarena::cluclu
