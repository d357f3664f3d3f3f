#include "sdk/games/frogger/players/crossing_table.h"

#include <algorithm>

namespace botarena::frogger {
namespace {

constexpr int kNorthbound = 0;
constexpr int kSouthbound = 1;

// Enough for ordinary traffic, so that the layers are seldom moved.
constexpr size_t kUsualLayersPerFrame = 5;

}  // namespace

Road::Road(const Traffic& traffic, int first_time, int last_time)
    : first_time_(first_time), frames_(last_time - first_time) {
  int time = first_time;
  for (Safety& frame : frames_) {
    for (int row = kNorthRow; row <= kSouthRow; ++row) {
      const SafeColumns safe = traffic.Safe(row, time);
      frame.to_stay[row] = safe.to_stay;
      frame.to_hop_left[row] = safe.to_hop_left;
      frame.to_hop_right[row] = safe.to_hop_right;
      frame.to_land[row] = safe.to_land;
    }
    ++time;
  }
}

CrossingTable::CrossingTable(const Road& road, Columns columns,
                             const std::vector<RequiredCorner>& required)
    : last_time_(road.last_time()), columns_(columns) {
  const size_t times = last_time_ - road.first_time() + 1;
  stacks_.reserve(times);
  layers_.reserve(times * kUsualLayersPerFrame);
  for (int time = last_time_; time >= road.first_time(); --time) {
    PushStack(road, time, required);
  }
}

std::optional<int> CrossingTable::CrossingsLeft(const Run& run) const {
  if (!run.alive()) return std::nullopt;
  const Frog& frog = run.frog();
  const Stack& stack = StackAt(run.time());
  for (int i = stack.size - 1; i >= 0; --i) {
    const Layer& layer = layers_[stack.begin + i];
    if ((layer[frog.crossings & 1][frog.row] >> frog.column) & 1) {
      return stack.fewest_crossings + i;
    }
  }
  return std::nullopt;
}

const CrossingTable::Layer& CrossingTable::AtLeast(int time,
                                                   int crossings) const {
  static constexpr Layer kNoCells = {};
  const Stack& stack = StackAt(time);
  const int index = std::max(crossings - stack.fewest_crossings, 0);
  return index < stack.size ? layers_[stack.begin + index] : kNoCells;
}

CrossingTable::Layer CrossingTable::StepBack(const Road::Safety& safety,
                                             int time, int crossings) const {
  const Layer& later = AtLeast(time, crossings);
  Layer earlier;
  for (const int side : {kNorthbound, kSouthbound}) {
    // Padded with an empty row on either side.
    std::array<Columns, 10> landings = {};
    for (int row = 0; row < 8; ++row) {
      landings[row + 1] = later[side][row] & safety.to_land[row];
    }
    for (int row = 0; row < 8; ++row) {
      const Columns cells = later[side][row];
      earlier[side][row] =
          columns_ & ((cells & safety.to_stay[row]) |
                      ((cells << 1) & safety.to_hop_left[row]) |
                      ((cells >> 1) & safety.to_hop_right[row]) |
                      landings[row] | landings[row + 2]);
    }
    earlier[side][kSouthRow + 1] = 0;
  }
  // The hop into the goal is a crossing, and turns the frog round. So no frog
  // ever stands in its own goal.
  const Layer& one_fewer = AtLeast(time, crossings - 1);
  earlier[kNorthbound][kNorthRow + 1] |= one_fewer[kSouthbound][kNorthRow];
  earlier[kSouthbound][kSouthRow - 1] |= one_fewer[kNorthbound][kSouthRow];
  earlier[kNorthbound][kNorthRow] = 0;
  earlier[kSouthbound][kSouthRow] = 0;
  return earlier;
}

void CrossingTable::PushStack(const Road& road, int time,
                              const std::vector<RequiredCorner>& required) {
  // The answers here lie between `fewest` and `most`.
  int fewest = 0;
  int most = 0;
  Layer at_the_end = {};
  if (time < last_time_) {
    fewest = StackAt(time + 1).fewest_crossings;
    most = StackAt(time + 1).most_crossings() + 1;
  } else if (required.empty()) {
    std::fill_n(&at_the_end[kNorthbound][1], kSouthRow, columns_);
    std::fill_n(&at_the_end[kSouthbound][0], kSouthRow, columns_);
  }
  for (const RequiredCorner& corner : required) {
    const Stack& afterwards = corner.afterwards->StackAt(time);
    fewest = std::min(fewest, afterwards.fewest_crossings);
    most = std::max(most, afterwards.most_crossings());
  }

  Stack stack = {static_cast<uint32_t>(layers_.size()), 0, fewest};
  for (int crossings = fewest; crossings <= most; ++crossings) {
    Layer layer = time < last_time_
                      ? StepBack(road.at(time), time + 1, crossings)
                      : at_the_end;
    for (const RequiredCorner& corner : required) {
      const int side = corner.row == kSouthRow ? kNorthbound : kSouthbound;
      layer[side][corner.row] |=
          corner.afterwards->AtLeast(time, crossings)[side][corner.row] &
          (1U << corner.column);
    }
    if (layer == Layer{}) break;
    if (stack.size == 1 && layer == layers_.back()) {
      ++stack.fewest_crossings;
    } else {
      layers_.push_back(layer);
      ++stack.size;
    }
  }
  stacks_.push_back(stack);
}

}  // namespace botarena::frogger
