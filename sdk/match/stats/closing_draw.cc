#include "sdk/match/stats/closing_draw.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>

namespace botarena {

int PassesByRating(int entrants, int seats, int passes) {
  if (seats < 2 || entrants <= 2 * seats - 1) return 0;
  const int64_t neighbours = int64_t{2} * (seats - 1) * passes;
  if (neighbours >= int64_t{2} * (entrants - 1)) return 0;
  return std::clamp(passes / 2, 0, 2);
}

std::vector<int> CircleByRating(absl::Span<const double> ratings,
                                Random& random) {
  std::vector<int> by_place(ratings.size());
  std::iota(by_place.begin(), by_place.end(), 0);
  random.Shuffle(by_place);
  std::ranges::stable_sort(by_place, std::greater(),
                           [&](int index) { return ratings[index]; });
  // The places go 1, 3, 5, ..., 6, 4, 2, so the best is not beside the worst.
  std::vector<int> circle(by_place.size());
  for (size_t place = 0; place < by_place.size(); ++place) {
    circle[place % 2 == 0 ? place / 2 : circle.size() - 1 - place / 2] =
        by_place[place];
  }
  return circle;
}

}  // namespace botarena
