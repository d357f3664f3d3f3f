// Makes a game folder of a game that was made with CodinGame's SDK. See
// docs/codingame.md.
#pragma once

#include <filesystem>
#include <stop_token>

#include "absl/status/statusor.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena::client {

// `engine` may be empty. What it has to leave out is noted on standard error.
absl::StatusOr<Files> ImportCodinGame(const std::filesystem::path& repository,
                                      const std::filesystem::path& engine,
                                      std::stop_token stop);

}  // namespace botarena::client
