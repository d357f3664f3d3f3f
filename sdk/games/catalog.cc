#include "sdk/games/catalog.h"

#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/game_list.h"

namespace botarena {
namespace {

absl::StatusOr<const Game*> GameOf(const v1::Setup& setup) {
  return setup.rules_version() == 0
             ? FindGame(setup.game())
             : FindRules(setup.game(), setup.rules_version());
}

}  // namespace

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

absl::StatusOr<const Game*> FindRules(absl::string_view name,
                                      int rules_version) {
  ARENA_ASSIGN_OR_RETURN(const Game* newest, FindGame(name));
  for (const Game* game = newest; game != nullptr;
       game = game->EarlierRules()) {
    if (game->facts().rules_version == rules_version) return game;
  }
  return Invalid("this needs version ", rules_version, " of the ",
                 newest->facts().name,
                 " rules, and the newest in this release is version ",
                 newest->facts().rules_version);
}

absl::StatusOr<Options> ResolveOptions(const v1::Setup& setup) {
  ARENA_ASSIGN_OR_RETURN(const Game* game, GameOf(setup));
  return Options::Resolve(game->facts().options,
                          {setup.options().begin(), setup.options().end()});
}

absl::StatusOr<Level> LoadLevel(v1::Setup setup) {
  Level level;
  ARENA_ASSIGN_OR_RETURN(level.game, GameOf(setup));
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
  setup.set_rules_version(level.game->facts().rules_version);
  *setup.mutable_options() = {level.options.values().begin(),
                              level.options.values().end()};
  level.setup = std::make_shared<v1::Setup>(std::move(setup));
  return level;
}

absl::StatusOr<Level> LoadRankedLevel(v1::Setup setup, int64_t seed) {
  ARENA_ASSIGN_OR_RETURN(const Game* game, GameOf(setup));
  ARENA_ASSIGN_OR_RETURN(const Options options, ResolveOptions(setup));
  *setup.mutable_options() = {options.values().begin(), options.values().end()};
  if (game->HidesLevel(options)) {
    (*setup.mutable_options())[kGeneratorOption] = kSecureGenerator;
  }
  setup.set_seed(seed);
  return LoadLevel(std::move(setup));
}

}  // namespace botarena
