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
  // The names of the files that were copied.
  std::vector<std::string> files;
};

// Copies into `place` the files that `words` name, and those that these name in
// turn, laid out as they are here. Whatever else lies beside them is linked, so
// the program finds it too. A whole path in a copied script leads to the copy.
// Interpreters, and what `league` has stored, are left alone.
absl::StatusOr<KeptProgram> KeepProgram(const std::vector<std::string>& words,
                                        const std::filesystem::path& place,
                                        const std::filesystem::path& league);

}  // namespace botarena::client
