#include "sdk/cpp/join_progress.h"

#include <algorithm>

namespace botarena {

void JoinProgress::Add(const v1::Match& match) {
  // A room's seeds are those of whoever came first.
  const bool is_series =
      join_.practice().has_seed() && join_.practice().room().empty();
  ahead_.insert(is_series ? static_cast<uint64_t>(match.seed()) - FirstSeed()
                          : in_order_);
  while (ahead_.erase(in_order_) > 0) ++in_order_;
}

std::vector<v1::Join> JoinProgress::Remaining() const {
  std::vector<v1::Join> joins;
  uint64_t next = in_order_;
  for (const uint64_t played : ahead_) {
    if (played > next)
      joins.push_back(Part(next, static_cast<int>(played - next)));
    next = played + 1;
  }
  const auto wanted = static_cast<uint64_t>(std::max(join_.matches(), 1));
  if (join_.matches() < 0) {
    joins.push_back(Part(next, -1));
  } else if (wanted > next) {
    joins.push_back(Part(next, static_cast<int>(wanted - next)));
  }
  return joins;
}

// Unsigned, so that the largest seed is followed by the smallest.
uint64_t JoinProgress::FirstSeed() const {
  return static_cast<uint64_t>(join_.practice().seed());
}

v1::Join JoinProgress::Part(uint64_t skipped, int matches) const {
  v1::Join part = join_;
  part.set_matches(matches);
  if (part.practice().has_seed())
    part.mutable_practice()->set_seed(
        static_cast<int64_t>(FirstSeed() + skipped));
  return part;
}

}  // namespace botarena
