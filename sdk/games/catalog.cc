#include "sdk/games/catalog.h"

#include "absl/strings/match.h"
#include "sdk/games/game_list.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena {

#define ARENA_DECLARE_GAME(name) \
  namespace name {               \
  const Game& TheGame();         \
  }
ARENA_FOR_EACH_GAME(ARENA_DECLARE_GAME)

const std::vector<const Game*>& AllGames() {
#define ARENA_GAME_ADDRESS(name) &name::TheGame(),
  static const std::vector<const Game*> kGames = {
      ARENA_FOR_EACH_GAME(ARENA_GAME_ADDRESS)};
  return kGames;
}

absl::StatusOr<const Game*> FindGame(absl::string_view name) {
  std::vector<std::string> names;
  for (const Game* game : AllGames()) {
    if (absl::EqualsIgnoreCase(game->facts().name, name)) return game;
    names.push_back(game->facts().name);
  }
  return UnknownName("game", name, names);
}

absl::StatusOr<Options> ResolveOptions(const v1::Setup& setup) {
  ARENA_ASSIGN_OR_RETURN(const Game* game, FindGame(setup.game()));
  return Options::Resolve(game->facts().options,
                          {setup.options().begin(), setup.options().end()});
}

absl::StatusOr<Level> LoadLevel(v1::Setup setup) {
  Level level;
  ARENA_ASSIGN_OR_RETURN(level.game, FindGame(setup.game()));
  ARENA_ASSIGN_OR_RETURN(level.options, ResolveOptions(setup));
  if (setup.level_case() == v1::Setup::LEVEL_NOT_SET) {
    return Invalid("a level needs a seed or a level file");
  }
  std::string file = setup.level_file();
  if (setup.has_seed()) {
    ARENA_ASSIGN_OR_RETURN(
        file, level.game->GenerateLevel(level.options, setup.seed()));
  }
  ARENA_ASSIGN_OR_RETURN(level.start,
                         level.game->ReadLevel(level.options, file));
  setup.set_game(level.game->facts().name);
  *setup.mutable_options() = {level.options.values().begin(),
                              level.options.values().end()};
  level.setup = std::make_shared<v1::Setup>(std::move(setup));
  return level;
}

}  // namespace botarena
