// Finds games by name, and turns a v1::Setup into a level to play.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "sdk/games/game.h"

namespace botarena {

const std::vector<const Game*>& AllGames();

// The game called `name` in any letter case, under its newest rules. The error
// lists the games.
absl::StatusOr<const Game*> FindGame(absl::string_view name);

// A game with the options of one of its default ladders.
struct Variant {
  // The ladder's options, as `given` changes them.
  OptionValues OptionsWith(const OptionValues& given) const;

  const Game* game = nullptr;
  DefaultLadder ladder;
};

// Takes a game's name, or that of a default ladder, such as "maze-race".
absl::StatusOr<Variant> FindVariant(absl::string_view name);

// The game under that version of its rules.
absl::StatusOr<const Game*> FindRules(absl::string_view name,
                                      int rules_version);

// The game that a message names: the own game of `own`, if that is filled in,
// and otherwise the built-in one. Such an own game can be drawn and spoken to,
// but has no referee and no bots.
absl::StatusOr<SharedGame> GameNamed(absl::string_view name,
                                     const v1::GameInfo& own = {});

// A checked setup, ready to be played any number of times. Cheap to copy.
struct Level {
  int seats() const { return std::max(setup->seats(), game->facts().seats); }

  const Game* game = nullptr;
  Options options;
  // The setup, with its options and rules version filled in.
  std::shared_ptr<const v1::Setup> setup;
  // The state before the first frame. Null for an own game.
  std::shared_ptr<const State> start;
};

// The options of `setup`, checked against the game's.
absl::StatusOr<Options> ResolveOptions(const Game& game,
                                       const v1::Setup& setup);

// Says why not, unless a match of the game may have that many seats.
absl::Status CheckSeats(const GameFacts& facts, int seats);
// "3 seats" or "2 to 4 seats".
std::string DescribeSeats(const GameFacts& facts);

// Gives `setup` a level file. An own game's keeps its seed, and the referee
// gets the text with LF line endings and no byte-order mark.
absl::Status SetLevelFile(const GameFacts& facts, const std::string& file,
                          v1::Setup& setup);

// Reads or generates the level, which can take some milliseconds. It has the
// rules that `setup` names, as a record's does, or else the newest.
absl::StatusOr<Level> LoadLevel(v1::Setup setup);
// The same for `game`, whichever game `setup` names. An own game's level always
// has a seed, so a level file becomes its `referee_level`.
absl::StatusOr<Level> LoadLevel(const Game& game, v1::Setup setup);

// Generates a level for ranked play from a secret `seed`. If the game hides the
// level, it comes from the secure generator, and its options say so.
absl::StatusOr<Level> LoadRankedLevel(const Game& game, v1::Setup setup,
                                      int64_t seed);

}  // namespace botarena
