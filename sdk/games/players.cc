#include <map>

#include "absl/strings/match.h"
#include "sdk/base/text.h"
#include "sdk/games/catalog.h"
#include "sdk/games/game_list.h"
#include "sdk/games/players.h"

namespace botarena {

#define ARENA_DECLARE_PLAYERS(name) \
  namespace name {                  \
  const Players& ThePlayers();      \
  }
ARENA_FOR_EACH_GAME(ARENA_DECLARE_PLAYERS)

const Players& PlayersOf(const Game& game) {
  if (game.players() != nullptr) return *game.players();
#define ARENA_PLAYERS_ENTRY(name) {#name, &name::ThePlayers()},
  static const std::map<std::string, const Players*> kPlayers = {
      ARENA_FOR_EACH_GAME(ARENA_PLAYERS_ENTRY)};
  const Players* players = kPlayers.at(game.facts().name);
  // every_game_test checks that each rules version has its players.
  for (int version = FindGame(game.facts().name).value()->facts().rules_version;
       version > game.facts().rules_version && players->earlier != nullptr;
       --version) {
    players = players->earlier;
  }
  return *players;
}

absl::StatusOr<const BuiltinBot*> FindBuiltinBot(const Game& game,
                                                 absl::string_view name) {
  std::vector<std::string> names;
  for (const BuiltinBot& bot : PlayersOf(game).bots) {
    names.push_back(kBuiltinPrefix + bot.name);
    if (absl::EqualsIgnoreCase(names.back(), name)) return &bot;
  }
  return UnknownName("built-in bot", name, names);
}

}  // namespace botarena
