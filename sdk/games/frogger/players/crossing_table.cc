#include "sdk/games/frogger/players/crossing_table.h"

#include <algorithm>

namespace botarena::frogger {
namespace {

// Enough for ordinary traffic, so that the layers are seldom moved.
constexpr size_t kUsualLayersPerFrame = 5;

template <typename Area>
const typename Area::Cells kNorthZone = Area::InRow(kNorthRow);
template <typename Area>
const typename Area::Cells kSouthZone = Area::InRow(kSouthRow);

}  // namespace

template <typename Area>
CrossingTable<Area>::CrossingTable(const Traffic& traffic, int first_time,
                                   int last_time,
                                   const std::vector<RequiredCorner>& required)
    : last_time_(last_time) {
  const size_t times = last_time - first_time + 1;
  stacks_.reserve(times);
  layers_.reserve(times * kUsualLayersPerFrame);
  for (int time = last_time; time >= first_time; --time) {
    PushStack(SafeHops(traffic, time), time, required);
  }
}

template <typename Area>
std::optional<int> CrossingTable<Area>::CrossingsLeft(const Run& run) const {
  if (!run.alive()) return std::nullopt;
  const Frog& frog = run.frog();
  const Stack& stack = StackAt(run.time());
  for (int i = stack.size - 1; i >= 0; --i) {
    const Layer& layer = layers_[stack.begin + i];
    if (Area::Has(frog.forward() == UP ? layer.northbound : layer.southbound,
                  frog.row, frog.column)) {
      return stack.fewest_crossings + i;
    }
  }
  return std::nullopt;
}

template <typename Area>
auto CrossingTable<Area>::AtLeast(int time, int crossings) const -> Layer {
  const Stack& stack = StackAt(time);
  const int index = std::max(crossings - stack.fewest_crossings, 0);
  return index < stack.size ? layers_[stack.begin + index] : Layer();
}

template <typename Area>
auto CrossingTable<Area>::StepBack(const SafeHops& hops, int time,
                                   int crossings) const -> Layer {
  const Layer later = AtLeast(time, crossings);
  // The hop into the goal is a crossing, and turns the frog round. So no frog
  // ever stands in its own goal.
  const Layer one_fewer = AtLeast(time, crossings - 1);
  const Cells& north = kNorthZone<Area>;
  const Cells& south = kSouthZone<Area>;
  return {
      hops.Into(later.northbound | (one_fewer.southbound & north)) & ~north,
      hops.Into(later.southbound | (one_fewer.northbound & south)) & ~south};
}

template <typename Area>
[[gnu::flatten]] void CrossingTable<Area>::PushStack(
    const SafeHops& hops, int time,
    const std::vector<RequiredCorner>& required) {
  // The answers here lie between `fewest` and `most`.
  int fewest = 0;
  int most = 0;
  Layer at_the_end;
  if (time < last_time_) {
    fewest = StackAt(time + 1).fewest_crossings;
    most = StackAt(time + 1).most_crossings() + 1;
  } else if (required.empty()) {
    at_the_end = {~kNorthZone<Area>, ~kSouthZone<Area>};
  }
  for (const RequiredCorner& corner : required) {
    const Stack& afterwards = corner.afterwards->StackAt(time);
    fewest = std::min(fewest, afterwards.fewest_crossings);
    most = std::max(most, afterwards.most_crossings());
  }

  Stack stack = {static_cast<uint32_t>(layers_.size()), 0, fewest};
  for (int crossings = fewest; crossings <= most; ++crossings) {
    Layer layer =
        time < last_time_ ? StepBack(hops, time + 1, crossings) : at_the_end;
    for (const RequiredCorner& corner : required) {
      const auto side =
          corner.row == kSouthRow ? &Layer::northbound : &Layer::southbound;
      if (Area::Has(corner.afterwards->AtLeast(time, crossings).*side,
                    corner.row, corner.column)) {
        Area::Add(layer.*side, corner.row, corner.column);
      }
    }
    if (layer == Layer()) break;
    if (stack.size == 1 && layer == layers_.back()) {
      ++stack.fewest_crossings;
    } else {
      layers_.push_back(layer);
      ++stack.size;
    }
  }
  stacks_.push_back(stack);
}

template class CrossingTable<WholeBoard>;
template class CrossingTable<ConfinedStrip>;

[[gnu::flatten]] std::optional<int> MostCrossingsLeft(const Run& run) {
  if (!run.alive()) return std::nullopt;
  using Cells = WholeBoard::Cells;
  const auto goal_after = [](int crossings) -> const Cells& {
    return crossings % 2 == 0 ? kNorthZone<WholeBoard> : kSouthZone<WholeBoard>;
  };
  const Frog& frog = run.frog();
  // Where a frog can be with `fewest` crossings, with one more, and so on.
  int fewest = frog.crossings;
  std::vector<Cells> reached(1);
  WholeBoard::Add(reached[0], frog.row, frog.column);
  for (int time = run.time(); time < run.traffic().frames(); ++time) {
    const WholeBoard::SafeHops hops(run.traffic(), time);
    Cells crossed;
    for (int crossings = fewest; Cells & cells : reached) {
      const Cells moved = hops.From(cells);
      const Cells& goal = goal_after(crossings++);
      cells = (moved & ~goal) | crossed;
      crossed = moved & goal;
    }
    if (crossed.any()) reached.push_back(crossed);
    // The hindmost can gain nothing once others fill the zone it is bound for.
    if (reached.size() > 1 && (goal_after(fewest) & ~reached[1]).none()) {
      reached.erase(reached.begin());
      ++fewest;
    }
  }
  if (reached.back().none()) return std::nullopt;
  return fewest + static_cast<int>(reached.size()) - 1 - frog.crossings;
}

}  // namespace botarena::frogger
