// Which of a join's matches have been played, and which remain.
#pragma once

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "botarena/v1/play.pb.h"

namespace botarena {

// Matches that run at once end in any order, so a series of seeds may have
// gaps.
class JoinProgress {
 public:
  explicit JoinProgress(v1::Join join) : join_(std::move(join)) {}

  const v1::Join& join() const { return join_; }

  // Call it once for each match that was not void.
  void Add(const v1::Match& match);
  // A join for each gap, and one for the matches that follow.
  std::vector<v1::Join> Remaining() const;

 private:
  uint64_t FirstSeed() const;
  v1::Join Part(uint64_t skipped, int matches) const;

  v1::Join join_;
  // The first `in_order_` matches are played, and those with the indexes in
  // `ahead_`.
  uint64_t in_order_ = 0;
  std::set<uint64_t> ahead_;
};

}  // namespace botarena
