// The one list of games. Each has a namespace with `const Game& TheGame()` in
// the rules library and `const Players& ThePlayers()` in the players library.
#pragma once

// clang-format off
#define ARENA_FOR_EACH_GAME(GAME) \
  GAME(frogger)                   \
  GAME(meanmax)                   \
  GAME(leapfrog)                  \
  GAME(maze)                      \
  GAME(micromouse)                \
  GAME(cluclu)                    \
  /* end of the list */
// clang-format on
