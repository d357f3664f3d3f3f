// The micromouse's move files.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "botarena/v1/envelope.pb.h"

namespace botarena::micromouse {

// Reads pairs of powers, left then right, and the words restart and stop.
// Whether a power is in range is up to the rules.
absl::StatusOr<std::vector<v1::Move>> ReadMoveFile(absl::string_view file);

// Writes each move on a line of its own.
std::string WriteMoveFile(absl::Span<const v1::Move> moves);

}  // namespace botarena::micromouse
