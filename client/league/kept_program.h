// Copies a bot's program, so that no rebuild changes it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace botarena::client {

struct KeptProgram {
  // They name the copies by relative paths.
  std::vector<std::string> words;
  // Where to run them, within the place.
  std::filesystem::path folder;
};

// Copies into `place` the files that `words` name, and those that these name in
// turn, laid out as they are here. Whatever else lies beside them is linked, so
// the program finds it too. Interpreters, and all in `league`, are left alone.
absl::StatusOr<KeptProgram> KeepProgram(const std::vector<std::string>& words,
                                        const std::filesystem::path& place,
                                        const std::filesystem::path& league);

}  // namespace botarena::client
