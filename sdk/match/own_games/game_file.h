// Reads a game folder's game.toml. See docs/own-games.md.
#pragma once

#include <string>
#include <vector>

#include "sdk/base/clock.h"
#include "sdk/games/game.h"

namespace botarena {

inline constexpr char kGameFileName[] = "game.toml";

struct GameFile {
  enum class Protocol { kArena, kCodinGame, kBrutaltester, kScorer };

  struct Bot {
    std::string name;
    // As [PROTOCOL:]COMMAND.
    std::string command;
  };

  // Without a version.
  GameFacts facts;
  // The program and its arguments.
  std::vector<std::string> referee;
  Protocol protocol = Protocol::kArena;
  // Where a match that is given no level gets one: a command that prints it, or
  // a folder. At most one is set.
  std::vector<std::string> generator;
  std::string levels;
  // For `sh -c`. May be empty.
  std::string build;
  // Paths within the folder. Either may be empty.
  std::string rules;
  std::string renderer;
  // Whether one referee process may play one match after another.
  bool reuse = false;
  // The referee's time for one step.
  Duration step_time = std::chrono::seconds(10);
  // In the order of the file.
  std::vector<Bot> bots;

  // For kBrutaltester: whether the referee knows "###Seed".
  bool seeded = false;
  // For kCodinGame: whether a running match's view may be shown, and the key of
  // a solo game's score in METADATA.
  bool hides_nothing = false;
  std::string criteria;
};

// An error gives the line and the key. `folder_name` names a game that has no
// name of its own.
absl::StatusOr<GameFile> ReadGameFile(const std::string& text,
                                      const std::string& folder_name);

// Whether a word of `command` has "{NAME}" in it.
bool NamesValue(const std::vector<std::string>& command,
                const std::string& name);

}  // namespace botarena
