// Reads the config's [[ladder]] tables.
#pragma once

#include <filesystem>
#include <vector>

#include "server/ladder/ladder.h"

namespace botarena::server {

class Section;

// With no `sections`, they are the default ladders. Paths are relative to
// `folder`.
absl::StatusOr<std::vector<Ladder>> ReadLadders(
    std::vector<Section>& sections, const std::filesystem::path& folder);

}  // namespace botarena::server
