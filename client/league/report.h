// A league's report, as one page.
#pragma once

#include <filesystem>
#include <string>

#include "client/league/filter.h"
#include "client/league/league.h"
#include "sdk/games/game.h"

namespace botarena::client {

// `results` are those that pass `tests`. `game_folder` is as for a Page.
absl::Status WriteReport(const League& league, const Results& results,
                         const std::vector<std::string>& tests,
                         const Game& game, const std::string& game_folder,
                         const std::filesystem::path& path);

}  // namespace botarena::client
