// What a GAME on the command line means.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "sdk/games/catalog.h"
#include "sdk/match/own_games/own_game.h"

namespace botarena::client {

inline constexpr char kGameHelp[] =
    "See `arena games`; or a game folder, such as ./tron";

// A built-in game, or a folder that is ready to play. `stop` ends its build and
// its own bots.
absl::StatusOr<SharedGame> OpenGame(const std::string& spec,
                                    const std::stop_token& stop);
absl::StatusOr<std::shared_ptr<OwnGame>> OpenGameFolder(
    const std::string& folder, const std::stop_token& stop);

// The same for a command that only reads the game's facts.
absl::StatusOr<SharedGame> ReadGame(const std::string& spec);

// The options that `spec` stands for. Where it names a game and no ladder, they
// are those that the protocols of `bots` expect.
Variant VariantFor(const std::string& spec, const Game& game,
                   const std::vector<std::string>& bots);

// For a command that needs rules which the arena itself knows.
absl::StatusOr<Variant> FindBuiltinGame(const std::string& spec);

}  // namespace botarena::client
