#include "client/league/ratings.h"

#include <algorithm>
#include <set>

#include "sdk/games/players.h"
#include "sdk/match/results.h"
#include "sdk/stats/intervals.h"

namespace botarena::client {
namespace {

constexpr int kFewestSettledMatches = 10;

void RateByElo(const League& league, const Results& results,
               std::vector<v1::Standing>& standings) {
  std::vector<PairTotal> totals;
  for (const LeagueResult* result : results) {
    for (const PairTotal& pair : PairsOf(league.bots(), *result))
      totals.push_back(pair);
  }
  const std::vector<Strength> strengths = FitStrengths(
      static_cast<int>(standings.size()), totals, league.terms().seats);
  for (size_t i = 0; i < standings.size(); ++i) {
    standings[i].set_rating(std::round(strengths[i].rating * 100) / 100);
    standings[i].set_low(std::round(strengths[i].low * 100) / 100);
    standings[i].set_high(std::round(strengths[i].high * 100) / 100);
  }
}

void RateByPercent(const League& league, const Results& results,
                   const Game& game, std::vector<v1::Standing>& standings) {
  std::vector<std::vector<double>> percents(standings.size());
  for (const auto& [result, percent] : PercentsOfBest(league, results, game))
    percents[IndexOf(league.bots(), result->bots[0])].push_back(percent);
  for (size_t i = 0; i < standings.size(); ++i) {
    const Interval mean = MeanInterval(percents[i]);
    standings[i].set_rating(mean.estimate);
    standings[i].set_low(std::max(mean.low, 0.0));
    standings[i].set_high(std::min(mean.high, 100.0));
  }
}

}  // namespace

Results CountedResults(const League& league) {
  Results counted;
  for (const LeagueResult& result : league.results()) {
    if (std::ranges::any_of(result.bots, [&league](int id) {
          return id != kHouse && IndexOf(league.bots(), id) >= 0;
        }))
      counted.push_back(&result);
  }
  return counted;
}

int IndexOf(const std::vector<LeagueBot>& bots, int id) {
  const auto found = std::ranges::find(bots, id, &LeagueBot::id);
  return found != bots.end() || id == kHouse
             ? static_cast<int>(found - bots.begin())
             : -1;
}

std::vector<PairTotal> PairsOf(const std::vector<LeagueBot>& bots,
                               const LeagueResult& result) {
  std::vector<PairTotal> pairs;
  for (int a = 0; a < std::ssize(result.bots); ++a) {
    for (int b = 0; b < a; ++b) {
      const int lead =
          result.match.seats(b).rank() - result.match.seats(a).rank();
      const PairTotal pair = {IndexOf(bots, result.bots[a]),
                              IndexOf(bots, result.bots[b]), lead > 0,
                              lead == 0, lead < 0};
      if (pair.first >= 0 && pair.second >= 0 && pair.first != pair.second)
        pairs.push_back(pair);
    }
  }
  return pairs;
}

std::map<const LeagueResult*, double> PercentsOfBest(const League& league,
                                                     const Results& results,
                                                     const Game& game) {
  const bool higher_is_better = game.facts().higher_is_better;
  // The best known comes from all runs, so a filter does not lower it.
  std::map<int64_t, double> best;
  std::map<int64_t, int> runs;
  for (const LeagueResult& result : league.results()) {
    ++runs[result.level];
    const v1::SeatResult& run = result.match.seats(0);
    if (!HasScore(run)) continue;
    double& known = best.emplace(result.level, ScoreOf(run)).first->second;
    known = higher_is_better ? std::max(known, ScoreOf(run))
                             : std::min(known, ScoreOf(run));
  }
  std::map<const LeagueResult*, double> percents;
  for (const LeagueResult* result : results) {
    if (runs[result->level] == 1 && league.bots().size() > 1) continue;
    percents[result] = PercentOfPar(result->match.seats(0), best[result->level],
                                    higher_is_better);
  }
  return percents;
}

v1::Leaderboard RateLeague(const League& league, const Results& results,
                           const Game& game) {
  std::vector<v1::Standing> standings;
  for (const LeagueBot& bot : league.bots()) {
    standings.emplace_back().set_bot(bot.name);
    standings.back().set_version(bot.version);
  }
  v1::Standing& house = standings.emplace_back();
  house.set_entry(v1::ENTRY_HOUSE);
  for (const LeagueResult* result : results) {
    std::set<int> seated;
    for (int seat = 0; seat < std::ssize(result->bots); ++seat) {
      const int index = IndexOf(league.bots(), result->bots[seat]);
      if (index < 0 || !seated.insert(index).second) continue;
      standings[index].set_matches(standings[index].matches() + 1);
      if (result->bots[seat] == kHouse)
        house.set_bot(result->match.seats(seat).bot());
    }
  }
  v1::Leaderboard board;
  board.set_ladder(game.facts().name);
  if (league.terms().seats > 1) {
    board.set_scale(v1::SCALE_ELO);
    RateByElo(league, results, standings);
  } else {
    board.set_scale(v1::SCALE_PERCENT_OF_PAR);
    RateByPercent(league, results, game, standings);
  }
  if (house.matches() == 0) standings.pop_back();
  std::ranges::stable_sort(standings, std::greater(),
                           [](const v1::Standing& it) {
                             return std::pair(it.matches() > 0, it.rating());
                           });
  for (v1::Standing& standing : standings) {
    const auto is_ahead = [&standing](const v1::Standing& it) {
      return it.matches() > 0 && it.rating() > standing.rating();
    };
    if (standing.matches() > 0)
      standing.set_rank(
          1 + static_cast<int>(std::ranges::count_if(standings, is_ahead)));
    standing.set_provisional(standing.matches() < kFewestSettledMatches);
    *board.add_entries() = standing;
  }
  return board;
}

}  // namespace botarena::client
