#include "sdk/match/stats/bradley_terry.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

#include "sdk/match/stats/curvature.h"
#include "sdk/match/stats/intervals.h"
#include "sdk/match/stats/profile.h"

namespace botarena {
namespace {

// Strengths are in logits about the centre, until they are returned.
constexpr double kPriorPrecision =
    (kEloPerLogit / kPriorDeviation) * (kEloPerLogit / kPriorDeviation);
constexpr double kTolerance = 1e-8;
constexpr int kMaxSteps = 200;
// A warm start beyond this would cost more time than it saves.
constexpr double kMaxWarmStrength = 30;

// The games of two players, of which `first` won `points`.
struct Rivalry {
  int first;
  int second;
  double games;
  double points;
};

// The results among the players who have any, numbered afresh.
struct Results {
  // The caller's index of each.
  std::vector<int> players;
  std::vector<Rivalry> rivalries;
};

bool Counts(const PairTotal& total, int players) {
  const auto [lower, higher] = std::minmax(total.first, total.second);
  const auto [fewest, most] =
      std::minmax({total.wins, total.ties, total.losses});
  return lower >= 0 && lower < higher && higher < players && fewest >= 0 &&
         most > 0;
}

// One entry for each pair, in order. Sums of halves are exact, so the order of
// `totals` leaves no trace.
std::vector<Rivalry> Merge(int players, absl::Span<const PairTotal> totals) {
  std::vector<Rivalry> sorted;
  sorted.reserve(totals.size());
  for (PairTotal total : totals) {
    if (!Counts(total, players)) continue;
    if (total.first > total.second) {
      std::swap(total.first, total.second);
      std::swap(total.wins, total.losses);
    }
    sorted.push_back({total.first, total.second,
                      0.0 + total.wins + total.ties + total.losses,
                      total.wins + total.ties / 2.0});
  }
  const auto key = [](const Rivalry& rivalry) {
    return int64_t{rivalry.first} << 32 | rivalry.second;
  };
  std::ranges::sort(sorted, {}, key);
  std::vector<Rivalry> merged;
  for (const Rivalry& rivalry : sorted) {
    if (merged.empty() || key(merged.back()) != key(rivalry)) {
      merged.push_back(rivalry);
    } else {
      merged.back().games += rivalry.games;
      merged.back().points += rivalry.points;
    }
  }
  return merged;
}

// A player's results against the others in one match rise and fall together.
// Among equals its rank has a variance of (seats^2 - 1) / 12, where independent
// games would give (seats - 1) / 4. This is the ratio.
double PairWeight(int seats) { return 3.0 / (std::max(seats, 2) + 1); }

Results Gather(int players, absl::Span<const PairTotal> totals, int seats) {
  Results results = {.rivalries = Merge(players, totals)};
  std::vector<bool> has_played(players);
  for (const Rivalry& rivalry : results.rivalries) {
    has_played[rivalry.first] = has_played[rivalry.second] = true;
  }
  std::vector<int> number(players);
  for (int player = 0; player < players; ++player) {
    number[player] = static_cast<int>(results.players.size());
    if (has_played[player]) results.players.push_back(player);
  }
  const double weight = PairWeight(seats);
  for (Rivalry& rivalry : results.rivalries) {
    rivalry = {number[rivalry.first], number[rivalry.second],
               weight * rivalry.games, weight * rivalry.points};
  }
  return results;
}

// The first two derivatives of the log-posterior.
struct Derivatives {
  std::vector<double> slope;
  stats::Curvature curvature;
};

Derivatives Differentiate(const std::vector<Rivalry>& rivalries,
                          const std::vector<double>& strengths) {
  std::vector<double> slope;
  for (const double strength : strengths) {
    slope.push_back(-kPriorPrecision * strength);
  }
  std::vector<stats::Link> links;
  links.reserve(rivalries.size());
  for (const auto& [first, second, games, points] : rivalries) {
    const double chance =
        1 / (1 + std::exp(strengths[second] - strengths[first]));
    const double surprise = points - games * chance;
    slope[first] += surprise;
    slope[second] -= surprise;
    links.push_back({first, second, games, chance});
  }
  return {std::move(slope), stats::Curvature(strengths.size(), kPriorPrecision,
                                             std::move(links))};
}

// Newton's method. A step that would change some pair's difference by d is
// shortened by ln(1 + d) / d, which on a logistic likelihood always climbs.
void Climb(const std::vector<Rivalry>& rivalries,
           std::vector<double>& strengths) {
  for (int steps = 0; steps < kMaxSteps; ++steps) {
    const auto [slope, curvature] = Differentiate(rivalries, strengths);
    const std::vector<double> step = curvature.Solve(slope);
    const auto [least, most] = std::ranges::minmax(step);
    const double change = most - least;
    const double length = change > 0 ? std::log1p(change) / change : 1;
    for (size_t i = 0; i < step.size(); ++i) strengths[i] += length * step[i];
    if (std::max(most, -least) < kTolerance) return;
  }
}

double StartOf(size_t player, absl::Span<const Strength> warm_start) {
  if (player >= warm_start.size()) return 0;
  const double strength =
      (warm_start[player].rating - kCentreRating) / kEloPerLogit;
  return std::abs(strength) < kMaxWarmStrength ? strength : 0;
}

Strength OnEloScale(double strength, stats::Reach reach) {
  const double rating = kCentreRating + kEloPerLogit * strength;
  return {rating, rating - kEloPerLogit * reach.down,
          rating + kEloPerLogit * reach.up};
}

std::vector<Strength> FitWith(decltype(stats::ProfileReaches)* find_reaches,
                              int players, absl::Span<const PairTotal> totals,
                              int seats,
                              absl::Span<const Strength> warm_start) {
  if (players <= 0) return {};
  constexpr double kPriorReach = kZ95 * kPriorDeviation / kEloPerLogit;
  std::vector<Strength> fit(players, OnEloScale(0, {kPriorReach, kPriorReach}));
  const Results results = Gather(players, totals, seats);
  if (results.players.empty()) return fit;

  std::vector<double> strengths;
  for (const int player : results.players) {
    strengths.push_back(StartOf(player, warm_start));
  }
  Climb(results.rivalries, strengths);
  const std::vector<stats::Reach> reaches = find_reaches(
      Differentiate(results.rivalries, strengths).curvature, strengths);
  for (size_t i = 0; i < strengths.size(); ++i) {
    fit[results.players[i]] = OnEloScale(strengths[i], reaches[i]);
  }
  return fit;
}

}  // namespace

double Strength::deviation() const { return (high - low) / (2 * kZ95); }

std::vector<Strength> FitStrengths(int players,
                                   absl::Span<const PairTotal> totals,
                                   int seats,
                                   absl::Span<const Strength> warm_start) {
  return FitWith(stats::ProfileReaches, players, totals, seats, warm_start);
}

std::vector<Strength> FitStrengthsByCurvature(
    int players, absl::Span<const PairTotal> totals, int seats) {
  return FitWith(stats::SymmetricReaches, players, totals, seats, {});
}

}  // namespace botarena
