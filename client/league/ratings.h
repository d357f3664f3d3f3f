// A league's standings.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "botarena/v1/queries.pb.h"
#include "client/league/filter.h"
#include "client/league/league.h"
#include "sdk/games/game.h"
#include "sdk/stats/bradley_terry.h"

namespace botarena::client {

// Those that a bot of the league still has a part in.
Results CountedResults(const League& league);

// The index in `bots` of the bot with that id. The house comes after them, and
// a bot that has been removed is -1.
int IndexOf(const std::vector<LeagueBot>& bots, int id);

// One for each two seats of the match, by IndexOf.
std::vector<PairTotal> PairsOf(const std::vector<LeagueBot>& bots,
                               const LeagueResult& result);

// With one seat, each run's percentage of the best of `results` on its level.
// A level that only one of several bots has played is left out.
std::map<const LeagueResult*, double> PercentsOfBest(const League& league,
                                                     const Results& results,
                                                     const Game& game);

// By Elo, or with one seat by the mean of those percentages.
v1::Leaderboard RateLeague(const League& league, const Results& results,
                           const Game& game);

}  // namespace botarena::client
