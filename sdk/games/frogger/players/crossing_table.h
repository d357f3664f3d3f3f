// The most crossings that a frog can still make, from every cell and time.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sdk/games/frogger/players/cells.h"
#include "sdk/games/frogger/rules.h"

namespace botarena::frogger {

// Built backwards from the last time. At any one time the answers for all cells
// lie within a few crossings of each other, so they are kept as a few nested
// sets of cells, "at least n more". `Area` is WholeBoard or ConfinedStrip.
template <typename Area>
class CrossingTable {
 public:
  // A corner that the frog must still touch, and the table that holds once it
  // has: the one for the other required corners.
  struct RequiredCorner {
    int row;
    int column;
    const CrossingTable* afterwards;
  };

  // For a frog that stays within the area, touches every `required` corner and
  // is alive at `last_time`.
  CrossingTable(const Traffic& traffic, int first_time, int last_time,
                const std::vector<RequiredCorner>& required = {});

  // The most crossings left to the frog of `run`; empty if it cannot meet the
  // table's conditions.
  std::optional<int> CrossingsLeft(const Run& run) const;

 private:
  using Cells = typename Area::Cells;
  using SafeHops = typename Area::SafeHops;

  // The cells for a frog that is bound north, and for one that is bound south.
  struct Layer {
    Cells northbound;
    Cells southbound;

    bool operator==(const Layer&) const = default;
  };

  // The layers of one time. The first holds every cell that has an answer, and
  // each has one crossing more than the one before.
  struct Stack {
    uint32_t begin;
    int size;
    int fewest_crossings;

    int most_crossings() const { return fewest_crossings + size - 1; }
  };

  const Stack& StackAt(int time) const { return stacks_[last_time_ - time]; }
  // The cells that allow at least `crossings` more.
  Layer AtLeast(int time, int crossings) const;
  // AtLeast for the frame before `time`, ignoring required corners.
  Layer StepBack(const SafeHops& hops, int time, int crossings) const;
  void PushStack(const SafeHops& hops, int time,
                 const std::vector<RequiredCorner>& required);

  int last_time_;
  std::vector<Stack> stacks_;
  std::vector<Layer> layers_;
};

// As CrossingsLeft of a table of the whole board, for one position. It searches
// forwards and keeps nothing, which takes a fraction of the time.
std::optional<int> MostCrossingsLeft(const Run& run);

}  // namespace botarena::frogger
