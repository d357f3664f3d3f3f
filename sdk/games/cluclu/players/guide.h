// What a bound is made from, and hands on to the next: prices, and how much a
// route remembers. Both are learnt, so that little is spent where it is idle.
#pragma once

#include <cstddef>
#include <optional>

#include "sdk/games/cluclu/players/price_bound.h"

namespace botarena::cluclu {

class Guide {
 public:
  // `board` outlives the guide and its bounds.
  explicit Guide(const Board& board);

  // Lets routes remember more, which makes bounds tighter and dearer.
  void Deepen();

  // Whether a little work shows that the stage cannot be won in `ticks`.
  bool RefutesAtOnce(int ticks, size_t memory_bytes, Effort& effort);

  // A bound for the start, on which much care is spent. Like Reprice, it gives
  // nothing if that would not fit in `memory_bytes`.
  std::optional<PriceBound> Tune(int ticks, size_t memory_bytes,
                                 Effort& effort);

  // A bound for a position a few ticks after the last one.
  std::optional<PriceBound> Reprice(const Position& position, int ticks,
                                    size_t memory_bytes, Effort& effort);

  // At most what this guide and `bound` hold together.
  size_t BytesWith(const PriceBound& bound) const;

 private:
  std::optional<PriceBound> Price(const Position& position, int ticks,
                                  Schedule schedule, size_t memory_bytes,
                                  Effort& effort);
  // False if there is nothing to learn, or `bound` has over `max_nodes`.
  bool Learn(const PriceBound& bound, int max_nodes);

  const Board* board_;
  Recall recall_;
  Prices prices_;
  // The size of route graph at which Tune stops learning.
  int enough_nodes_;
};

}  // namespace botarena::cluclu
