// The text protocol of the bots written for CodinGame.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "sdk/games/dialogue.h"

namespace botarena::meanmax {

absl::StatusOr<std::unique_ptr<Dialogue>> OpenCodinGame(const v1::Start& start);

}  // namespace botarena::meanmax
