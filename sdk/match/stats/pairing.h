// The lobby's choices: who meets whom, and in which seats. See docs/ratings.md.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "sdk/games/support/random.h"
#include "sdk/match/stats/bradley_terry.h"

namespace botarena {

// A player who waits for a match. The defaults suit one without a rating.
struct Candidate {
  double rating = kCentreRating;
  // As Strength::deviation.
  double deviation = kPriorDeviation;
  // How long it has waited, such as the tables that were chosen without it.
  int waited_rounds = 0;
};

// The indices of up to `seats` candidates for one match; fewer only if no other
// may meet all of those. The first has waited longest. Its opponents are drawn
// by turns from above and below it, and the more their results would tell, the
// likelier. While its rating is uncertain some are drawn at random instead,
// unless it is among the leaders. `may_meet` takes two indices and must be
// symmetric; an empty one allows all. The time is linear in the number of
// candidates.
std::vector<int> ChooseTable(absl::Span<const Candidate> candidates, int seats,
                             const std::function<bool(int a, int b)>& may_meet,
                             Random& random);

// Gives each player every seat about equally often. Not thread-safe.
class SeatRotation {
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
