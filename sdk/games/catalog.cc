#include "sdk/games/catalog.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/game_list.h"
#include "sdk/games/text_game.h"

namespace botarena {
namespace {

absl::Status FillInOwnSetup(const GameFacts& facts, v1::Setup& setup) {
  setup.set_game_version(facts.version);
  if (setup.seats() == 0) setup.set_seats(facts.seats);
  if (setup.has_level_file()) {
    ARENA_RETURN_IF_ERROR(SetLevelFile(facts, setup.level_file(), setup));
    setup.set_seed(0);
  }
  return CheckSeats(facts, setup.seats());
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

OptionValues Variant::OptionsWith(const OptionValues& given) const {
  OptionValues options = ladder.options;
  for (const auto& [name, value] : given)
    options.erase(absl::AsciiStrToLower(absl::StripAsciiWhitespace(name)));
  options.insert(given.begin(), given.end());
  return options;
}

absl::StatusOr<Variant> FindVariant(absl::string_view name) {
  std::vector<std::string> names;
  for (const Game* game : AllGames()) {
    for (const DefaultLadder& ladder : game->facts().ladders) {
      if (!absl::EqualsIgnoreCase(ladder.name, name)) {
        names.push_back(ladder.name);
      } else if (ladder.name == game->facts().name) {
        return Variant{game, {ladder.name}};
      } else {
        return Variant{game, ladder};
      }
    }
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

absl::StatusOr<SharedGame> GameNamed(absl::string_view name,
                                     const v1::GameInfo& own) {
  if (!own.version().empty()) return TextGame::DescribedBy(own);
  ARENA_ASSIGN_OR_RETURN(const Game* game, FindGame(name));
  return SharedGame(SharedGame(), game);
}

absl::StatusOr<Options> ResolveOptions(const Game& game,
                                       const v1::Setup& setup) {
  return Options::Resolve(game.facts().options,
                          {setup.options().begin(), setup.options().end()});
}

absl::Status CheckSeats(const GameFacts& facts, int seats) {
  if (seats >= facts.seats && seats <= facts.most_seats)
    return absl::OkStatus();
  return Invalid(facts.name, " has ", DescribeSeats(facts), ", not ", seats);
}

std::string DescribeSeats(const GameFacts& facts) {
  return absl::StrCat(
      facts.seats < facts.most_seats ? absl::StrCat(facts.seats, " to ") : "",
      Counted(facts.most_seats, "seat"));
}

absl::Status SetLevelFile(const GameFacts& facts, const std::string& file,
                          v1::Setup& setup) {
  if (!facts.is_own()) {
    setup.set_level_file(file);
    return absl::OkStatus();
  }
  ARENA_RETURN_IF_ERROR(SplitLines(file).status());
  setup.set_referee_level(
      absl::StrReplaceAll(WithoutBom(file), {{"\r\n", "\n"}, {"\r", "\n"}}));
  return absl::OkStatus();
}

absl::StatusOr<Level> LoadLevel(v1::Setup setup) {
  if (!setup.game_version().empty()) {
    return Invalid("a level of ", Printable(setup.game()),
                   " needs the game's folder");
  }
  ARENA_ASSIGN_OR_RETURN(const Game* game,
                         setup.rules_version() == 0
                             ? FindGame(setup.game())
                             : FindRules(setup.game(), setup.rules_version()));
  return LoadLevel(*game, std::move(setup));
}

absl::StatusOr<Level> LoadLevel(const Game& game, v1::Setup setup) {
  const GameFacts& facts = game.facts();
  Level level = {.game = &game};
  ARENA_ASSIGN_OR_RETURN(level.options, ResolveOptions(game, setup));
  if (setup.level_case() == v1::Setup::LEVEL_NOT_SET) {
    return Invalid("a level needs a seed or a level file");
  }
  if (facts.is_own()) {
    ARENA_RETURN_IF_ERROR(FillInOwnSetup(facts, setup));
  } else {
    setup.clear_seats();
    ARENA_ASSIGN_OR_RETURN(const std::string file,
                           setup.has_seed()
                               ? game.GenerateLevel(level.options, setup.seed())
                               : setup.level_file());
    ARENA_ASSIGN_OR_RETURN(level.start, game.ReadLevel(level.options, file));
  }
  setup.set_game(facts.name);
  setup.set_rules_version(facts.rules_version);
  *setup.mutable_options() = {level.options.values().begin(),
                              level.options.values().end()};
  level.setup = std::make_shared<v1::Setup>(std::move(setup));
  return level;
}

absl::StatusOr<Level> LoadRankedLevel(const Game& game, v1::Setup setup,
                                      int64_t seed) {
  ARENA_ASSIGN_OR_RETURN(const Options options, ResolveOptions(game, setup));
  *setup.mutable_options() = {options.values().begin(), options.values().end()};
  if (game.HidesLevel(options)) {
    (*setup.mutable_options())[kGeneratorOption] = kSecureGenerator;
  }
  setup.set_seed(seed);
  return LoadLevel(game, std::move(setup));
}

}  // namespace botarena
