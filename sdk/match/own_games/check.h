// A referee's compliance test: matches with the game's own bots, and with
// silent, slow and junk ones.
#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "sdk/match/own_games/own_game.h"
#include "sdk/process/archive/file_tree.h"

namespace botarena {

struct Finding {
  // A fault must be mended. Anything else is a note.
  bool is_fault = true;
  // Who played, such as "a silent bot in seat 0 of 2". Empty if it is of no
  // match.
  std::string trial;
  // The message, the field and the mend.
  std::string text;
  // Of the referee, or of a bot.
  std::string log;
};

struct CheckReport {
  int CountFaults() const;

  int matches = 0;
  // Each once, however many matches show it.
  std::vector<Finding> findings;
  // False if the referee cannot start, or fails in every match of its own bots.
  bool is_playable = true;
};

struct CheckOptions {
  // Any options and level to play with, which must suit the game.
  v1::Setup setup;
  // A few short matches, as suits a server that is starting.
  bool is_quick = false;
  std::stop_token stop;
  // May be empty. Called before each match.
  std::function<void(int done, int total)> on_progress;
};

// `files` are those of its folder.
CheckReport CheckGame(const OwnGame& game, const Files& files,
                      const CheckOptions& options);

}  // namespace botarena
