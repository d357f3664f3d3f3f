// Who meets whom in a closing round. In each pass the entrants sit in a circle,
// and every run of `seats` neighbours plays. See docs/ratings.md.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "sdk/base/random.h"

namespace botarena {

// How many of a closing round's passes are drawn by rating, each once all
// before it have been played. They are the last ones, and at most half.
int PassesByRating(int entrants, int seats, int passes);

// The indices of `ratings` in a circle in which each leader sits beside those
// nearest to it in rating. The leaders are the best four, and in a large field
// more of those who may yet be first. `random` breaks ties and seats the rest,
// since pairing a whole field by rating makes its intervals miss.
std::vector<int> CircleByRating(absl::Span<const double> ratings,
                                Random& random);

}  // namespace botarena
