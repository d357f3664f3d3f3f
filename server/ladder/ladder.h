// The competitions that a server runs.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "botarena/v1/queries.pb.h"
#include "sdk/games/catalog.h"
#include "server/support/shared.h"

namespace botarena::server {

// What changes in a ladder while a server runs. It follows the store.
struct RoundState {
  int round = 0;
  int64_t round_id = 0;
  // When the ladder closed, in milliseconds since 1970.
  std::optional<int64_t> closed;
  std::optional<v1::ClosingRound> closing_round;
  // Its fixtures are all played, and a further pass is to be drawn.
  bool awaits_draw = false;
  // The closing round's void matches since its last result, and the last cause.
  int voids_in_a_row = 0;
  std::string void_cause;
  // As in v1::Ladder.
  std::string stuck;
};

// Immutable once the server has started, but for its state.
struct Ladder {
  std::string name;
  const Game* game = nullptr;
  // The game and every option, without a level.
  v1::Setup setup;
  v1::Clock clock;
  // Always from a file, so that no result names a seed.
  std::optional<Level> fixed_level;
  std::vector<v1::Entry> admits;
  // In milliseconds since 1970.
  std::optional<int64_t> closes;
  // For each entrant of the closing round.
  int closing_matches = 100;
  // It has left the config, and can only be read.
  bool retired = false;

  std::shared_ptr<Shared<RoundState>> state =
      std::make_shared<Shared<RoundState>>();

  // The game's default clock and options, with `options` changed.
  static absl::StatusOr<Ladder> Make(std::string name, absl::string_view game,
                                     const OptionValues& options);

  bool IsClosed() const;
  // Says why not, unless ranked play through `entry` is possible now.
  absl::Status CheckAdmits(v1::Entry entry) const;
  v1::Scale scale() const;
  // What must stay the same within a round.
  std::string Definition() const;
  // Takes the rules, options and clock from what Definition once gave.
  absl::Status SetDefinition(absl::string_view definition);
  v1::Ladder Describe() const;
};

// A ladder for each that the games declare.
absl::StatusOr<std::vector<Ladder>> DefaultLadders();

// Ignores letter case. The error lists the ladders.
absl::StatusOr<const Ladder*> FindLadder(const std::vector<Ladder>& ladders,
                                         absl::string_view name);

// Tells one level from another, whether it came from a file or a seed.
std::string LevelKey(const Level& level);

// Whether the level is that of an open ladder. Its moves are then shown to
// their owner alone, and its par to nobody.
bool IsSealed(const std::vector<Ladder>& ladders, absl::string_view level_key);

// What anyone else is told.
absl::Status SealedError();

// For the names of bots and ladders. `kind` is "bot" or "ladder".
absl::Status CheckName(absl::string_view kind, absl::string_view name);

}  // namespace botarena::server
