// An upload's bot.toml. See docs/uploads.md.
#pragma once

#include <optional>
#include <string>

#include "sdk/process/archive/file_tree.h"

namespace botarena::server {

struct Manifest {
  std::optional<std::string> language;
  std::optional<std::string> main;
  std::optional<std::string> build;
  std::optional<std::string> run;
  std::optional<std::string> protocol;
};

// Empty if there is no bot.toml at the top of `files`.
absl::StatusOr<Manifest> ReadManifest(const Files& files);

}  // namespace botarena::server
