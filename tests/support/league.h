// Simulated ladders and comparisons of bots whose strength is known.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "sdk/stats/pairing.h"
#include "sdk/stats/seating.h"
#include "sdk/stats/sequential_test.h"

namespace botarena::test {

// A bot's showing in one match. Whoever shows more finishes ahead, with the
// chance that the Elo scale gives.
double Perform(double rating, Random& random);

// From `spread` / 2 below the centre to as far above it, weakest first.
std::vector<double> EvenlySpread(int players, double spread);

// A ladder, by default with three seats.
class League {
 public:
  static constexpr int kSeats = 3;

  League(std::vector<double> true_ratings, int64_t seed, int seats = kSeats);

  // Returns the newcomer's index.
  int Join(double true_rating);
  // Adds to the rating of whoever has the first seat.
  void FavourFirstSeat(double points) { first_seat_bonus_ = points; }

  // `table` is in the order of the seats.
  void Play(const std::vector<int>& table);
  void PlayAtRandom(int matches);
  // `matches_each` is rounded up to a multiple of the seats.
  void PlayInRandomCircles(int matches_each);
  // As a closing round is drawn: the same, but with the last passes by rating.
  void PlayInCircles(int matches_each);
  // All players wait for each match. ChooseTable picks from the latest fit,
  // and a SeatBalancer seats them.
  void PlayByLobby(int matches);

  std::vector<PairTotal> Totals() const;
  const std::vector<Strength>& Refit();
  // The share of the intervals that hold the truth, in a new fit.
  double Coverage();
  // The pairs of players that a new fit has in the wrong order.
  int Inversions();

 private:
  // Every run of neighbours plays.
  void PlayCircle(const std::vector<int>& circle);

  std::vector<double> truth_;
  int seats_;
  Random random_;
  double first_seat_bonus_ = 0;
  std::map<std::pair<int, int>, PairTotal> totals_;
  std::vector<Strength> fit_;
  std::vector<Candidate> waiting_;
  SeatBalancer rotation_;
};

// A field with one bot far ahead.
struct ChampionTrial {
  enum class Draw { kCircles, kLobby };

  int entrants = 30;
  // On average, with the lobby.
  int matches_each = 12;
  // From the weakest to the runner-up, and from there to the champion.
  double spread = 400;
  double lead = 800;
  int seats = League::kSeats;
  Draw draw = Draw::kCircles;
};

struct ChampionResults {
  // The share of the runs in which the champion alone is first, by rating and
  // by the interval's low end.
  double first_by_rating = 0;
  double first_by_low = 0;
  // The share of the intervals that hold the truth, once that is shifted so
  // that the rest of the field has the right mean.
  double coverage = 0;
  // The mean number of pairs of players in the wrong order.
  double inversions = 0;
};

ChampionResults RunChampionTrial(const ChampionTrial& trial, int runs);

// Draws one seed's difference.
using Differences = std::function<double(Random&)>;

// A bot that is `lead` points stronger than another, when each plays two
// opponents of the other's strength from every seat: the difference of their
// shares of pairwise wins.
Differences PairwiseLead(double lead);

struct Comparisons {
  // The share of the runs with each verdict.
  std::map<Verdict, double> verdicts;
  // The share whose last interval missed `true_mean`.
  double misses = 0;
  double mean_seeds = 0;
};

// Runs sequential tests with the default options, of up to 5,000 seeds each.
Comparisons Compare(const Differences& draw, double true_mean, int runs);

}  // namespace botarena::test
