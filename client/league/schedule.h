// Which match a league plays next.
#pragma once

#include <memory>
#include <vector>

#include "client/league/league.h"

namespace botarena::client {

class Schedule {
 public:
  virtual ~Schedule() = default;

  // A result with its level, bots and gauntlet. Several may be asked for before
  // the first has been added.
  virtual LeagueResult Next() = 0;
  virtual void Add(const LeagueResult& /*result*/) {}
};

// The matches that tell most about the order. Seats that the bots cannot fill
// go to the house or, if the game has none, to copies of them.
std::unique_ptr<Schedule> OpenPlay(const League& league, bool has_house);

// Each of `challengers` plays the same levels from the same seats against
// `opponents`, and the one that has played fewest goes first. With one seat
// there are no opponents. Both lists are of ids.
std::unique_ptr<Schedule> Gauntlet(const League& league,
                                   std::vector<int> challengers,
                                   std::vector<int> opponents);

}  // namespace botarena::client
