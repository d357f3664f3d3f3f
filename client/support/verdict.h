// Prints the result of refereeing a move file.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "botarena/v1/match.pb.h"

namespace botarena::client {

// Prints `note`, if there is one, and the verdict. Unless the run is finished,
// returns an error that has no message.
absl::Status PrintVerdict(const v1::Match& run, const std::string& note,
                          bool json);

}  // namespace botarena::client
