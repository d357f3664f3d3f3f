// The most crossings that a frog can still make, from every cell and time.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sdk/games/frogger/rules.h"

namespace botarena::frogger {

// A stretch of traffic, with every row's safe columns worked out once.
class Road {
 public:
  // Rows, padded so that the compiler can work on several at once.
  using Rows = std::array<Columns, 8>;
  struct Safety {
    Rows to_stay, to_hop_left, to_hop_right, to_land;
  };

  Road(const Traffic& traffic, int first_time, int last_time);

  int first_time() const { return first_time_; }
  int last_time() const { return first_time_ + std::ssize(frames_); }
  // For the frame that starts at `time`.
  const Safety& at(int time) const { return frames_[time - first_time_]; }

 private:
  int first_time_;
  std::vector<Safety> frames_;
};

// Built backwards from the road's last time. At any one time the answers for
// all cells lie within a few crossings of each other, so they are kept as a few
// nested sets of cells, "at least n more", with a row to a machine word.
class CrossingTable {
 public:
  // A corner that the frog must still touch, and the table that holds once it
  // has: the one for the other required corners.
  struct RequiredCorner {
    int row;
    int column;
    const CrossingTable* afterwards;
  };

  // For a frog that stays within `columns`, touches every `required` corner and
  // is alive at the road's last time.
  CrossingTable(const Road& road, Columns columns,
                const std::vector<RequiredCorner>& required = {});

  // The most crossings left to the frog of `run`; empty if it cannot meet the
  // table's conditions.
  std::optional<int> CrossingsLeft(const Run& run) const;

 private:
  // A set of cells for a frog bound north, and one for a frog bound south.
  using Layer = std::array<Road::Rows, 2>;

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
  const Layer& AtLeast(int time, int crossings) const;
  // AtLeast for the frame before `time`, ignoring required corners.
  Layer StepBack(const Road::Safety& safety, int time, int crossings) const;
  void PushStack(const Road& road, int time,
                 const std::vector<RequiredCorner>& required);

  int last_time_;
  Columns columns_;
  std::vector<Stack> stacks_;
  std::vector<Layer> layers_;
};

}  // namespace botarena::frogger
