// Finds a program, and works out how to start it so that each line that it
// prints arrives at once, even if it never flushes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/match/child/process.h"

namespace botarena::child {

// The file that a shell would run for `name`. The error says why there is none,
// or why it cannot run.
absl::StatusOr<std::filesystem::path> FindProgram(const std::string& name);

// The child gets this process's environment without the arena's tokens, and
// with `protocol` in ARENA_PROTOCOL unless that is empty.
Launch PlanLaunch(std::vector<std::string> words, const std::string& protocol);

}  // namespace botarena::child
