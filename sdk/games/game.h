// The interface of a game. Generic code reads its facts and never its name.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/games/line_protocol.h"
#include "sdk/games/options.h"
#include "sdk/games/picture.h"
#include "sdk/games/state.h"

namespace botarena {

// A ladder that a server has when its config lists none.
struct DefaultLadder {
  std::string name;
  OptionValues options;
};

struct Players;

struct GameFacts {
  // Whether its referee is a program. See docs/own-games.md.
  bool is_own() const { return !version.empty(); }

  std::string name;
  // One line, for lists.
  std::string summary;
  // Raised when the rules, the level generator or the state hash change. The
  // version before is then kept, as Game::EarlierRules and Players::earlier.
  int rules_version = 1;
  // The fewest seats of a match, and the most.
  int seats = 1;
  int most_seats = seats;
  bool higher_is_better = false;
  // No match is longer, whatever the options and the level.
  int max_frames = 0;
  // The default clock, as READY,FIRST,FRAME,BANK.
  std::string clock = "10s,10s,100ms,5s";
  // The pace at which a person follows a match.
  double frames_per_second = 10;
  std::vector<OptionSpec> options;
  // The first is named after the game.
  std::vector<DefaultLadder> ladders;
  std::vector<TextProtocol> protocols;
  // What a program speaks unless its author names another protocol.
  std::string default_protocol = kJsonProtocol;
  // The game's field in each envelope.
  std::string field = name;
  // As in v1::GameInfo. Empty for a built-in game.
  std::string version;
};

// Immutable, and safe to use from any thread. Errors about a file's content
// begin with the line where there is one: "line 3, column 7: ...".
class Game {
 public:
  virtual ~Game() = default;

  virtual const GameFacts& facts() const = 0;

  // This game under the rules version before, by which stored records replay.
  // Null only in version 1.
  virtual const Game* EarlierRules() const { return nullptr; }

  // Null unless the game brings its own bots. See PlayersOf.
  virtual const Players* players() const { return nullptr; }

  // Whether a seat is shown less than the whole level. If it can be, the game
  // lists GeneratorOption() and generates its levels by it.
  virtual bool HidesLevel(const Options& /*options*/) const { return false; }

  // The text of a level file. The same on every host.
  virtual absl::StatusOr<std::string> GenerateLevel(const Options& options,
                                                    int64_t seed) const = 0;

  // The state before the first frame.
  virtual absl::StatusOr<std::unique_ptr<State>> ReadLevel(
      const Options& options, absl::string_view file) const = 0;

  // Move files, which only one-seat games have.
  virtual absl::StatusOr<std::vector<v1::Move>> ReadMoves(
      absl::string_view /*file*/) const {
    return absl::InvalidArgumentError(facts().name + " has no move files");
  }
  virtual std::string WriteMoves(absl::Span<const v1::Move> /*moves*/) const {
    return "";
  }
  // What is played once a move file has run out. With none, the run is lost.
  virtual std::optional<v1::Move> IdleMove(const Options& /*options*/) const {
    return std::nullopt;
  }

  // Draws the board. `view` may come from the network, so nothing in it is
  // trusted to be in range.
  virtual Picture Draw(const v1::View& view) const = 0;
};

// A built-in game lasts for ever, but an own game only while it is held.
using SharedGame = std::shared_ptr<const Game>;

}  // namespace botarena
