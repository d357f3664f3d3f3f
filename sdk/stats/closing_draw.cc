#include "sdk/stats/closing_draw.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>

namespace botarena {
namespace {

// With this many opponents, even a wide field's runner-up has lost often enough
// to be told from an unbeaten champion.
constexpr int kOpponentsInALongRound = 96;
// With this many, one pass by rating is enough. With half, it takes two.
constexpr int kOpponentsForOnePass = 32;

constexpr size_t kFewestLeaders = 4;
constexpr size_t kEntrantsPerLeader = 6;
// An entrant this far above the mean has hardly lost, and may be stronger yet.
constexpr double kLeadersMargin = 750;

// `ratings` must not be empty.
size_t CountLeaders(absl::Span<const double> ratings) {
  const double mean =
      std::reduce(ratings.begin(), ratings.end()) / ratings.size();
  const size_t far_ahead = std::ranges::count_if(
      ratings, [&](double rating) { return rating >= mean + kLeadersMargin; });
  return std::max(kFewestLeaders,
                  std::min(far_ahead, ratings.size() / kEntrantsPerLeader));
}

}  // namespace

int PassesByRating(int entrants, int seats, int passes) {
  if (seats < 2 || passes < 2) return 0;
  // Those whom one entrant sits near, counted again in each pass.
  const int64_t opponents = int64_t{2} * (seats - 1) * passes;
  const bool meets_nearly_all = opponents >= int64_t{2} * (entrants - 1);
  if (meets_nearly_all || opponents >= kOpponentsInALongRound) return 0;
  const auto needed =
      static_cast<int>((kOpponentsForOnePass + opponents - 1) / opponents);
  return std::min(needed, passes / 2);
}

std::vector<int> CircleByRating(absl::Span<const double> ratings,
                                Random& random) {
  if (ratings.empty()) return {};
  std::vector<int> by_place = random.ShuffledIndices(ratings.size());
  std::ranges::stable_sort(by_place, std::greater(),
                           [&](int index) { return ratings[index]; });
  absl::Span<int> rest = absl::MakeSpan(by_place).subspan(
      std::min(CountLeaders(ratings), by_place.size()));
  random.Shuffle(rest);
  // The places go 1, 3, 5, ..., 6, 4, 2, so the best has leaders on both sides.
  std::vector<int> circle(by_place.size());
  for (size_t place = 0; place < by_place.size(); ++place) {
    circle[place % 2 == 0 ? place / 2 : circle.size() - 1 - place / 2] =
        by_place[place];
  }
  return circle;
}

}  // namespace botarena
