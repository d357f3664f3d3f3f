// The competitions that a server runs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "botarena/v1/queries.pb.h"
#include "sdk/games/catalog.h"
#include "server/ladder/kept_game.h"
#include "server/support/shared.h"

namespace botarena::server {

// What changes in a ladder while a server runs. It follows the store.
struct RoundState {
  int round = 0;
  int64_t round_id = 0;
  // When the ladder closed, in milliseconds since 1970.
  std::optional<int64_t> closed;
  // The later deadlines, by account.
  std::map<int64_t, int64_t> extensions;
  std::optional<v1::ClosingRound> closing_round;
  // Its fixtures are all played, and a further pass is to be drawn.
  bool awaits_draw = false;
  // The closing round's void matches since its last result, and the last cause.
  int voids_in_a_row = 0;
  std::string void_cause;
  // As in v1::Ladder.
  std::string stuck;
  std::vector<v1::Language> languages;
  // Rises when a call changes the state, which the queue's slower reading must
  // then not undo.
  int64_t generation = 0;
};

// What a reload can change without a new round.
struct LadderTerms {
  bool operator==(const LadderTerms&) const = default;

  std::vector<v1::Entry> admits;
  // In milliseconds since 1970.
  std::optional<int64_t> closes;
  // For each entrant of the closing round.
  int closing_matches = 100;
  // The labels of those who may enter. Empty means all.
  std::vector<std::string> accounts;
  bool challenges = true;
  // A reload has retired this ladder, or put another in its place.
  bool is_superseded = false;
};

// What can be read back from Ladder::Definition. An own game's options are only
// hashed there.
struct DefinitionParts {
  // The game, its rules' version and its options.
  v1::Setup setup;
  v1::Clock clock;
};
absl::StatusOr<DefinitionParts> SplitDefinition(absl::string_view definition);

// Immutable once a server runs it, but for its terms and its state.
struct Ladder {
  std::string name;
  const Game* game = nullptr;
  // Holds `game`, if that is an own game.
  std::shared_ptr<KeptGame> kept_game;
  // The game and every option, without a seed.
  v1::Setup setup;
  v1::Clock clock;
  // A built-in game's is from a file, so that no result names a seed.
  std::optional<Level> fixed_level;
  // It has left the config, and can only be read.
  bool retired = false;
  std::shared_ptr<Shared<LadderTerms>> terms =
      std::make_shared<Shared<LadderTerms>>();

  std::shared_ptr<Shared<RoundState>> state =
      std::make_shared<Shared<RoundState>>();

  // The game's default clock and options, with `options` changed.
  static absl::StatusOr<Ladder> Make(std::string name, const Game& game,
                                     const OptionValues& options);

  int seats() const { return std::max(setup.seats(), game->facts().seats); }
  // Whether its runs are measured against a solver's.
  bool HasPar() const {
    return seats() == 1 && PlayersOf(*game).solver() != nullptr;
  }
  // Whether a built-in bot can take the seats that nobody else does.
  bool HasFiller() const { return PlayersOf(*game).filler() != nullptr; }

  // When an account's ranked play ends or, without one, when everyone's has.
  std::optional<int64_t> DeadlineFor(std::optional<int64_t> account_id) const;
  bool IsClosed(std::optional<int64_t> account_id = {}) const;
  bool IsSuperseded() const;
  bool Admits(v1::Entry entry) const;
  // Says why not, unless ranked play through `entry` is possible now.
  absl::Status CheckAdmits(v1::Entry entry,
                           std::optional<int64_t> account_id) const;
  v1::Scale scale() const;
  // What must stay the same within a round.
  std::string Definition() const;
  // An own game's version, seats, options and level, which Definition only
  // hashes.
  const v1::Setup& OwnSetup() const {
    return fixed_level ? *fixed_level->setup : setup;
  }
  // Takes the clock from what Definition once gave and, unless the ladder has a
  // `kept_game`, the game and its options too.
  absl::Status SetDefinition(absl::string_view definition);
  // With the deadline of that account.
  v1::Ladder Describe(int64_t account_id = 0) const;
};

// A ladder for each that the games declare.
absl::StatusOr<std::vector<Ladder>> DefaultLadders();

// Tells one level from another, whether it came from a file or a seed.
std::string LevelKey(const Level& level);

// What those are told who may not see a sealed level.
absl::Status SealedError();

}  // namespace botarena::server
