// The lobby's choices: who meets whom. See docs/ratings.md.
#pragma once

#include <functional>
#include <vector>

#include "absl/types/span.h"
#include "sdk/base/random.h"
#include "sdk/stats/bradley_terry.h"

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

}  // namespace botarena
