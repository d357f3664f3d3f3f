// How long a program took over its moves.
#pragma once

#include <string>

#include "botarena/v1/record.pb.h"
#include "sdk/games/game.h"
#include "sdk/match/local_match.h"

namespace botarena::client {

struct ThinkTimes {
  // Over one seat's moves. The limits are the game's own, whatever clock the
  // match had.
  static ThinkTimes Of(const PlayedMatch& played, int seat, const Game& game);

  void Add(const ThinkTimes& other);
  double mean_ms() const {
    return later_moves > 0 ? later_ms / later_moves : first_ms;
  }
  // "12.3 ms, at most 49.0".
  std::string Describe() const;

  // The longest first move, which often has more time, and may include the
  // start.
  double first_ms = 0;
  int later_moves = 0;
  double later_ms = 0;
  double longest_ms = 0;
  // The moves that passed the game's limit.
  int overruns = 0;
};

}  // namespace botarena::client
