#include "sdk/stats/pairing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace botarena {
namespace {

// A player with this deviation gets half of its opponents by chance.
constexpr double kHalfByChanceDeviation = 130;
// The share of the candidates, from the top, who get none by chance.
constexpr double kLeadingShare = 0.1;

// How much one result would tell about two players: the variance of their
// difference, times that of the result.
double Information(const Candidate& a, const Candidate& b) {
  const double variance =
      (a.deviation * a.deviation + b.deviation * b.deviation) /
      (kEloPerLogit * kEloPerLogit);
  // An uncertain lead predicts less than a certain one.
  const double lead = (a.rating - b.rating) / kEloPerLogit /
                      std::sqrt(1 + std::numbers::pi * variance / 8);
  const double chance = 1 / (1 + std::exp(std::abs(lead)));
  return variance * chance * (1 - chance);
}

// The share of `player`'s opponents to draw with no regard to rating. Pairing
// by ratings that are mostly luck makes the fit stretch the whole scale, so
// that the intervals miss. The leaders must meet all the same, to find the
// best.
double ShareByChance(absl::Span<const Candidate> candidates,
                     const Candidate& player) {
  const auto ahead = std::ranges::count_if(
      candidates,
      [&](const Candidate& other) { return other.rating > player.rating; });
  if (ahead < kLeadingShare * candidates.size()) return 0;
  const double odds = std::pow(player.deviation / kHalfByChanceDeviation, 3);
  return 1 - 1 / (1 + odds);
}

// A candidate who may still join the table.
struct Contender {
  int index;
  // Summed over those who are seated.
  double information = 0;
};

// Draws from those on `side` of `rating`, which is 1 for above and -1 for
// below, or from all if there are none. `contenders` must not be empty.
int Draw(absl::Span<const Candidate> candidates,
         const std::vector<Contender>& contenders, double rating, int side,
         Random& random) {
  const auto is_on_side = [&](const Contender& contender) {
    return side * (candidates[contender.index].rating - rating) >= 0;
  };
  const bool side_is_empty = std::ranges::none_of(contenders, is_on_side);
  int drawn = -1;
  double total = 0;
  for (const Contender& contender : contenders) {
    if (!side_is_empty && !is_on_side(contender)) continue;
    const double weight = contender.information * contender.information;
    total += weight;
    if (drawn < 0 || random.Fraction() * total < weight)
      drawn = contender.index;
  }
  return drawn;
}

}  // namespace

std::vector<int> ChooseTable(absl::Span<const Candidate> candidates, int seats,
                             const std::function<bool(int a, int b)>& may_meet,
                             Random& random) {
  if (candidates.empty() || seats <= 0) return {};
  // Shuffled, so that no tie is decided by the order of the list.
  const std::vector<int> indices = random.ShuffledIndices(candidates.size());
  std::vector<int> table = {std::ranges::max(
      indices, {}, [&](int index) { return candidates[index].waited_rounds; })};
  const Candidate& first = candidates[table[0]];
  const double by_chance = ShareByChance(candidates, first);
  std::vector<Contender> contenders;
  for (const int index : indices) contenders.push_back({index});

  for (int side = random.Below(2) == 0 ? 1 : -1; std::ssize(table) < seats;
       side = -side) {
    const int newest = table.back();
    std::erase_if(contenders, [&](const Contender& contender) {
      return contender.index == newest ||
             (may_meet && !may_meet(newest, contender.index));
    });
    if (contenders.empty()) break;
    for (Contender& contender : contenders) {
      contender.information +=
          Information(candidates[newest], candidates[contender.index]);
    }
    table.push_back(
        random.Fraction() < by_chance
            ? random.Pick(contenders).index
            : Draw(candidates, contenders, first.rating, side, random));
  }
  return table;
}

}  // namespace botarena
