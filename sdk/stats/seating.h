// Who takes which seat.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "sdk/base/random.h"

namespace botarena {

// Seats `players` for the match that follows `matches_before` others. With each
// match, everyone moves on by one seat.
template <typename Player>
void RotateSeats(std::vector<Player>& players, int64_t matches_before) {
  std::ranges::rotate(players,
                      players.end() - matches_before % std::ssize(players));
}

// Gives each player every seat about equally often, whatever its company, and
// also varies who sits next to whom. Not thread-safe.
class SeatBalancer {
 public:
  // For each seat, the index in `players` of the one who takes it. An id may
  // appear more than once. The order of `players` has no bearing on the seats.
  std::vector<int> Assign(absl::Span<const int64_t> players, Random& random);

  // Frees what is kept for a player who has left.
  void Forget(int64_t player) { times_seated_.erase(player); }

 private:
  // By player, then by seat.
  absl::flat_hash_map<int64_t, std::vector<int64_t>> times_seated_;
};

}  // namespace botarena
