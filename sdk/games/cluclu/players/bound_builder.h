// Builds PriceBounds, and carries two things from each to the next: the prices,
// and which ingots a route remembers. Routes remember an ingot only where an
// earlier bound took it twice, which keeps the graphs small.
#pragma once

#include <cstddef>
#include <optional>

#include "sdk/games/cluclu/players/price_bound.h"

namespace botarena::cluclu {

class BoundBuilder {
 public:
  // `board` outlives the builder and its bounds.
  explicit BoundBuilder(const Board& board);

  // Lets routes remember more, which makes bounds tighter and slower to build.
  void AllowLargerGraphs();

  // Whether a little work shows that the stage cannot be won in `ticks`.
  bool RefutesAtOnce(int ticks, size_t memory_bytes, Effort& effort);

  // A thoroughly tuned bound for the start. This and BuildForPosition give
  // nothing if the bound would not fit in `memory_bytes`.
  std::optional<PriceBound> BuildForStart(int ticks, size_t memory_bytes,
                                          Effort& effort);

  // A bound for a position a few ticks after the last one.
  std::optional<PriceBound> BuildForPosition(const Position& position,
                                             int ticks, size_t memory_bytes,
                                             Effort& effort);

  // An upper limit on the memory of this builder and `bound` together.
  size_t BytesWith(const PriceBound& bound) const;

 private:
  std::optional<PriceBound> Price(const Position& position, int ticks,
                                  StepSchedule schedule, size_t memory_bytes,
                                  Effort& effort);
  // Makes routes remember the ingots that the loops of `bound` take twice.
  // False if none is new, or if the bound's graph has over `max_nodes`.
  bool Learn(const PriceBound& bound, int max_nodes);

  const Board* board_;
  IngotMemory memory_;
  Prices prices_;
  // The size of route graph at which BuildForStart stops learning.
  int enough_nodes_;
};

}  // namespace botarena::cluclu
