// The maze robot's move files.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "botarena/v1/envelope.pb.h"

namespace botarena::maze {

// Reads the names of moves, with a map after `guess`.
absl::StatusOr<std::vector<v1::Move>> ReadMoveFile(absl::string_view file);

std::string WriteMoveFile(absl::Span<const v1::Move> moves);

}  // namespace botarena::maze
