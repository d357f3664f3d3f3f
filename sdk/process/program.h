// Finds a program, and works out how to start it so that each line that it
// prints arrives at once, even if it never flushes.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/process/process.h"

namespace botarena::child {

// The file that a shell in `folder` would run for `name`. The error says why
// there is none, or why it cannot run.
absl::StatusOr<std::filesystem::path> FindProgram(
    const std::string& name, const std::filesystem::path& folder = {});

// Finds a script's interpreter, given a path or a name in PATH. The answer is
// empty if it is nowhere.
using FindInterpreter =
    std::function<std::filesystem::path(const std::string& name)>;

// Why the file at `path` cannot run, if it cannot.
absl::Status CheckProgram(const std::filesystem::path& path,
                          const FindInterpreter& find);

using Environment = std::map<std::string, std::string>;

// A launch without its words, for the file `program`, which is empty if it is
// not known. It adds to `variables`, as PlanLaunch does. From `kit`, unless
// that is empty, Python gets our package and Node.js CodinGame's functions.
Launch PlanLaunchOf(const std::filesystem::path& program, Environment variables,
                    const std::string& protocol,
                    const std::filesystem::path& kit);

// The child gets this process's environment without the arena's tokens, and
// with `protocol` in ARENA_PROTOCOL unless that is empty. `folder` is absolute.
Launch PlanLaunch(std::vector<std::string> words, const std::string& protocol,
                  const std::filesystem::path& folder = {});

}  // namespace botarena::child
