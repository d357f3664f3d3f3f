#include "sdk/stats/seating.h"

#include <limits>
#include <numeric>

namespace botarena {

std::vector<int> SeatBalancer::Assign(absl::Span<const int64_t> players,
                                      Random& random) {
  // Every order of six seats. A larger table is seated as well as these allow.
  constexpr int kMaxOrdersTried = 720;
  const size_t seats = players.size();
  for (const int64_t player : players) {
    std::vector<int64_t>& counts = times_seated_[player];
    counts.resize(std::max(counts.size(), seats));
  }
  // Trying the orders of a shuffled list breaks ties at random.
  const std::vector<int> shuffled = random.ShuffledIndices(seats);
  std::vector<int> order(seats);
  std::iota(order.begin(), order.end(), 0);
  std::vector<int> best(seats);
  int64_t fewest_repeats = std::numeric_limits<int64_t>::max();
  int tried = 0;
  do {
    int64_t repeats = 0;
    for (size_t seat = 0; seat < seats; ++seat) {
      repeats += times_seated_[players[shuffled[order[seat]]]][seat];
    }
    if (repeats >= fewest_repeats) continue;
    fewest_repeats = repeats;
    std::ranges::transform(order, best.begin(),
                           [&](int place) { return shuffled[place]; });
  } while (++tried < kMaxOrdersTried &&
           std::ranges::next_permutation(order).found);

  for (size_t seat = 0; seat < seats; ++seat) {
    ++times_seated_[players[best[seat]]][seat];
  }
  return best;
}

}  // namespace botarena
