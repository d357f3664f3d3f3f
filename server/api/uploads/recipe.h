// Works out how an upload is built and run. See docs/uploads.md.
#pragma once

#include <string>
#include <vector>

#include "botarena/work/work.pb.h"
#include "sdk/games/game.h"
#include "sdk/process/archive/file_tree.h"
#include "server/config/languages.h"

namespace botarena::server {

// The game's own spelling of `protocol`.
absl::StatusOr<std::string> FindProtocol(const Game& game,
                                         const std::string& protocol);

// `protocol`, unless it is empty, overrides that of bot.toml. Rids the sources
// of what stops compilers: byte-order marks, and extensions in upper case.
absl::StatusOr<work::Recipe> MakeRecipe(const std::vector<Language>& languages,
                                        const Game& game,
                                        const std::string& protocol,
                                        Files& files);

}  // namespace botarena::server
