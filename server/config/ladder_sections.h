// Reads the config's [[ladder]] tables.
#pragma once

#include <filesystem>
#include <vector>

#include "server/config/config.h"

namespace botarena {
class Section;
}

namespace botarena::server {

// Adds them to `config`, and then a ladder for each of `game_folders`. With
// neither, it has the default ladders. The sections' paths are relative to
// `folder`. No copy of a game folder holds one of the config's secrets.
absl::Status ReadLadders(std::vector<Section>& sections,
                         const std::filesystem::path& folder,
                         const std::vector<std::string>& game_folders,
                         const FindStoredGame& find_stored, Config& config);

}  // namespace botarena::server
