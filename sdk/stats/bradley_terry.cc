#include "sdk/stats/bradley_terry.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "sdk/stats/intervals.h"
#include "sdk/stats/precision_matrix.h"
#include "sdk/stats/profile.h"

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
struct PairScore {
  int first;
  int second;
  double games;
  double points;
};

// The results among the players who have any, numbered afresh.
struct Results {
  // The caller's index of each.
  std::vector<int> players;
  std::vector<PairScore> pairs;
};

bool IsUsable(const PairTotal& total, int players) {
  const auto [lower, higher] = std::minmax(total.first, total.second);
  const auto [fewest, most] =
      std::minmax({total.wins, total.ties, total.losses});
  return lower >= 0 && lower < higher && higher < players && fewest >= 0 &&
         most > 0;
}

// One entry for each pair, in order. Sums of halves are exact, so the order of
// `totals` leaves no trace.
std::vector<PairScore> MergeByPair(int players,
                                   absl::Span<const PairTotal> totals) {
  std::vector<PairScore> sorted;
  sorted.reserve(totals.size());
  for (PairTotal total : totals) {
    if (!IsUsable(total, players)) continue;
    if (total.first > total.second) {
      std::swap(total.first, total.second);
      std::swap(total.wins, total.losses);
    }
    sorted.push_back({total.first, total.second,
                      0.0 + total.wins + total.ties + total.losses,
                      total.wins + total.ties / 2.0});
  }
  const auto key = [](const PairScore& pair) {
    return int64_t{pair.first} << 32 | pair.second;
  };
  std::ranges::sort(sorted, {}, key);
  std::vector<PairScore> merged;
  for (const PairScore& pair : sorted) {
    if (merged.empty() || key(merged.back()) != key(pair)) {
      merged.push_back(pair);
    } else {
      merged.back().games += pair.games;
      merged.back().points += pair.points;
    }
  }
  return merged;
}

// A player's results against the others in one match rise and fall together.
// Among equals its rank has a variance of (seats^2 - 1) / 12, where independent
// games would give (seats - 1) / 4. This is the ratio.
double PairWeight(int seats) { return 3.0 / (std::max(seats, 2) + 1); }

Results CollectResults(int players, absl::Span<const PairTotal> totals,
                       int seats) {
  Results results = {.pairs = MergeByPair(players, totals)};
  std::vector<bool> has_played(players);
  for (const PairScore& pair : results.pairs) {
    has_played[pair.first] = has_played[pair.second] = true;
  }
  std::vector<int> number(players);
  for (int player = 0; player < players; ++player) {
    number[player] = static_cast<int>(results.players.size());
    if (has_played[player]) results.players.push_back(player);
  }
  const double weight = PairWeight(seats);
  for (PairScore& pair : results.pairs) {
    pair = {number[pair.first], number[pair.second], weight * pair.games,
            weight * pair.points};
  }
  return results;
}

// The first two derivatives of the log-posterior.
struct Derivatives {
  std::vector<double> slope;
  stats::PrecisionMatrix precisions;
};

Derivatives Differentiate(const std::vector<PairScore>& pairs,
                          const std::vector<double>& strengths) {
  std::vector<double> slope;
  for (const double strength : strengths) {
    slope.push_back(-kPriorPrecision * strength);
  }
  std::vector<stats::Link> links;
  links.reserve(pairs.size());
  for (const auto& [first, second, games, points] : pairs) {
    const double chance =
        1 / (1 + std::exp(strengths[second] - strengths[first]));
    const double surprise = points - games * chance;
    slope[first] += surprise;
    slope[second] -= surprise;
    links.push_back({first, second, games, chance});
  }
  return {std::move(slope),
          stats::PrecisionMatrix(strengths.size(), kPriorPrecision,
                                 std::move(links))};
}

// Newton's method. A step that would change some pair's difference by d is
// shortened by ln(1 + d) / d, which on a logistic likelihood always climbs.
void MaximisePosterior(const std::vector<PairScore>& pairs,
                       std::vector<double>& strengths) {
  for (int steps = 0; steps < kMaxSteps; ++steps) {
    const auto [slope, precisions] = Differentiate(pairs, strengths);
    const std::vector<double> step = precisions.Solve(slope);
    const auto [least, most] = std::ranges::minmax(step);
    const double change = most - least;
    const double length = change > 0 ? std::log1p(change) / change : 1;
    for (size_t i = 0; i < step.size(); ++i) strengths[i] += length * step[i];
    if (std::max(most, -least) < kTolerance) return;
  }
}

double InitialStrength(size_t player, absl::Span<const Strength> warm_start) {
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
  const Results results = CollectResults(players, totals, seats);
  if (results.players.empty()) return fit;

  std::vector<double> strengths;
  for (const int player : results.players) {
    strengths.push_back(InitialStrength(player, warm_start));
  }
  MaximisePosterior(results.pairs, strengths);
  const std::vector<stats::Reach> reaches = find_reaches(
      Differentiate(results.pairs, strengths).precisions, strengths);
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
