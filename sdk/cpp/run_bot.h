// A bot's whole `main`. See docs/bots.md.
#pragma once

#include <string>

#include "sdk/games/bot.h"

namespace botarena {

// Reads the flags, plays on a server and prints each result; `--help` lists the
// flags. Started by `arena match --bot` or the like, it plays over standard
// input and output instead. Returns the exit status. `game` is also the default
// ladder.
int RunBot(int argc, char** argv, const std::string& game,
           const BotFactory& bots);

// For a function of a game's start and frame:
//   return RunBot(argc, argv, Play);
template <typename Answer, typename GameStart, typename GameFrame>
int RunBot(int argc, char** argv,
           Answer (*play)(const GameStart&, const GameFrame&)) {
  return RunBot(argc, argv, GameNameOf<GameStart>(), BotsOf(play));
}

// For a class, as BotsOf describes it:
//   return RunBot<frogger::Start, Mine>(argc, argv);
template <typename GameStart, typename Player>
int RunBot(int argc, char** argv) {
  return RunBot(argc, argv, GameNameOf<GameStart>(),
                BotsOf<GameStart, Player>());
}

}  // namespace botarena
