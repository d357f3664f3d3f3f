// The text protocol of the bots written for CodinGame.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "sdk/games/line_protocol.h"

namespace botarena::meanmax {

absl::StatusOr<std::unique_ptr<LineProtocol>> OpenCodinGame(
    const v1::Start& start);

}  // namespace botarena::meanmax
