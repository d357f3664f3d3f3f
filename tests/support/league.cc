#include "tests/support/league.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sdk/stats/closing_draw.h"

namespace botarena::test {
namespace {

constexpr int kMatchesBetweenFits = 20;
constexpr int kMaxSeeds = 5000;

double ShareOfWins(double lead, Random& random) {
  double wins = 0;
  for (int seat = 0; seat < League::kSeats; ++seat) {
    const double own = Perform(lead, random);
    for (int other = 1; other < League::kSeats; ++other) {
      wins += own > Perform(0, random) ? 1 : 0;
    }
  }
  return wins / (League::kSeats * (League::kSeats - 1));
}

// Whether the last player alone has the highest `key`.
bool LastIsFirst(const std::vector<Strength>& fit, double Strength::*key) {
  return std::all_of(fit.begin(), fit.end() - 1, [&](const Strength& other) {
    return other.*key < fit.back().*key;
  });
}

int CountInversions(const std::vector<Strength>& fit,
                    const std::vector<double>& truth) {
  int inversions = 0;
  for (size_t i = 0; i < truth.size(); ++i) {
    for (size_t j = 0; j < truth.size(); ++j) {
      if (truth[i] < truth[j] && fit[i].rating >= fit[j].rating) ++inversions;
    }
  }
  return inversions;
}

// The last player's rating says little, so the others align the two scales.
double CoverageBesideLast(const std::vector<Strength>& fit,
                          const std::vector<double>& truth) {
  const auto players = static_cast<double>(truth.size());
  double shift = 0;
  for (size_t i = 0; i + 1 < truth.size(); ++i) {
    shift += (fit[i].rating - truth[i]) / (players - 1);
  }
  int held = 0;
  for (size_t i = 0; i < truth.size(); ++i) {
    if (fit[i].low <= truth[i] + shift && truth[i] + shift <= fit[i].high)
      ++held;
  }
  return held / players;
}

}  // namespace

double Perform(double rating, Random& random) {
  // The difference of two Gumbel variables is logistic.
  return rating - kEloPerLogit * std::log(-std::log(random.Fraction()));
}

std::vector<double> EvenlySpread(int players, double spread) {
  std::vector<double> ratings;
  for (int i = 0; i < players; ++i) {
    ratings.push_back(kCentreRating + spread * (i / (players - 1.0) - 0.5));
  }
  return ratings;
}

League::League(std::vector<double> true_ratings, int64_t seed, int seats)
    : truth_(std::move(true_ratings)),
      seats_(seats),
      random_(seed),
      waiting_(truth_.size()) {}

int League::Join(double true_rating) {
  truth_.push_back(true_rating);
  waiting_.emplace_back();
  return static_cast<int>(truth_.size()) - 1;
}

void League::Play(const std::vector<int>& table) {
  std::map<int, double> shown;
  for (const int player : table) {
    const double bonus = player == table[0] ? first_seat_bonus_ : 0;
    shown[player] = Perform(truth_[player] + bonus, random_);
  }
  for (const int first : table) {
    for (const int second : table) {
      if (first >= second) continue;
      PairTotal& total =
          totals_.try_emplace({first, second}, PairTotal{first, second})
              .first->second;
      ++(shown[first] > shown[second] ? total.wins : total.losses);
    }
  }
}

void League::PlayAtRandom(int matches) {
  for (int match = 0; match < matches; ++match) {
    std::vector<int> table;
    while (std::ssize(table) < seats_) {
      const int player = random_.Below(truth_.size());
      if (std::ranges::count(table, player) == 0) table.push_back(player);
    }
    Play(table);
  }
}

void League::PlayCircle(const std::vector<int>& circle) {
  for (size_t first = 0; first < circle.size(); ++first) {
    std::vector<int> table;
    for (int seat = 0; seat < seats_; ++seat) {
      table.push_back(circle[(first + seat) % circle.size()]);
    }
    Play(table);
  }
}

void League::PlayInRandomCircles(int matches_each) {
  std::vector<int> circle(truth_.size());
  std::iota(circle.begin(), circle.end(), 0);
  for (int played = 0; played < matches_each; played += seats_) {
    random_.Shuffle(circle);
    PlayCircle(circle);
  }
}

void League::PlayInCircles(int matches_each) {
  const int passes = (matches_each + seats_ - 1) / seats_;
  const int by_rating =
      PassesByRating(static_cast<int>(truth_.size()), seats_, passes);
  PlayInRandomCircles((passes - by_rating) * seats_);
  for (int pass = 0; pass < by_rating; ++pass) {
    std::vector<double> ratings;
    for (const Strength& strength : Refit()) ratings.push_back(strength.rating);
    PlayCircle(CircleByRating(ratings, random_));
  }
}

void League::PlayByLobby(int matches) {
  const int between_fits =
      std::max(kMatchesBetweenFits, static_cast<int>(truth_.size()));
  for (int match = 0; match < matches; ++match) {
    if (match % between_fits == 0) Refit();
    std::vector<int64_t> chosen;
    for (const int player : ChooseTable(waiting_, seats_, nullptr, random_)) {
      chosen.push_back(player);
      waiting_[player].waited_rounds = -1;
    }
    for (Candidate& candidate : waiting_) ++candidate.waited_rounds;
    std::vector<int> table;
    for (const int index : rotation_.Assign(chosen, random_)) {
      table.push_back(static_cast<int>(chosen[index]));
    }
    Play(table);
  }
}

std::vector<PairTotal> League::Totals() const {
  std::vector<PairTotal> totals;
  for (const auto& [pair, total] : totals_) totals.push_back(total);
  return totals;
}

const std::vector<Strength>& League::Refit() {
  fit_ = FitStrengths(static_cast<int>(truth_.size()), Totals(), seats_, fit_);
  for (size_t i = 0; i < fit_.size(); ++i) {
    waiting_[i].rating = fit_[i].rating;
    waiting_[i].deviation = fit_[i].deviation();
  }
  return fit_;
}

double League::Coverage() {
  Refit();
  const auto players = static_cast<double>(truth_.size());
  const double mean = std::reduce(truth_.begin(), truth_.end()) / players;
  int held = 0;
  for (size_t i = 0; i < truth_.size(); ++i) {
    const double centred = truth_[i] - mean + kCentreRating;
    if (fit_[i].low <= centred && centred <= fit_[i].high) ++held;
  }
  return held / players;
}

int League::Inversions() { return CountInversions(Refit(), truth_); }

ChampionResults RunChampionTrial(const ChampionTrial& trial, int runs) {
  std::vector<double> truth = EvenlySpread(trial.entrants - 1, trial.spread);
  truth.push_back(truth.back() + trial.lead);
  ChampionResults results;
  const double share = 1.0 / runs;
  for (int run = 0; run < runs; ++run) {
    League league(truth, run, trial.seats);
    if (trial.draw == ChampionTrial::Draw::kCircles) {
      league.PlayInCircles(trial.matches_each);
    } else {
      league.PlayByLobby(trial.matches_each * trial.entrants / trial.seats);
    }
    const std::vector<Strength>& fit = league.Refit();
    if (LastIsFirst(fit, &Strength::rating)) results.first_by_rating += share;
    if (LastIsFirst(fit, &Strength::low)) results.first_by_low += share;
    results.coverage += share * CoverageBesideLast(fit, truth);
    results.inversions += share * CountInversions(fit, truth);
  }
  return results;
}

Differences PairwiseLead(double lead) {
  return [lead](Random& random) {
    const double own = ShareOfWins(lead, random);
    return own - ShareOfWins(0, random);
  };
}

Comparisons Compare(const Differences& draw, double true_mean, int runs) {
  Comparisons all;
  Random random(runs);
  for (int run = 0; run < runs; ++run) {
    SequentialTest test;
    while (test.verdict() == Verdict::kUndecided &&
           test.samples() < kMaxSeeds) {
      test.Add(draw(random));
    }
    const Interval interval = test.interval();
    all.verdicts[test.verdict()] += 1.0 / runs;
    all.mean_seeds += 1.0 * test.samples() / runs;
    if (true_mean < interval.low || true_mean > interval.high) {
      all.misses += 1.0 / runs;
    }
  }
  return all;
}

}  // namespace botarena::test
